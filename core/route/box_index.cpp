#include "core/route/box_index.h"

// Boost 1.74's geometry includes headers that it has itself deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace stateyard::route {

namespace geometry = boost::geometry;
using Corner = geometry::model::point<int, 2, geometry::cs::cartesian>;
using Bounds = geometry::model::box<Corner>;

struct BoundsOf {
    using result_type = Bounds;

    Bounds operator()(const BoxIndex::Entry& entry) const {
        return {{entry.box.x, entry.box.y}, {entry.box.right(), entry.box.bottom()}};
    }
};

struct BoxIndex::Tree : geometry::index::rtree<Entry, geometry::index::quadratic<16>, BoundsOf, std::equal_to<>> {};

BoxIndex::BoxIndex() : states_(std::make_unique<Tree>()), arrows_(std::make_unique<Tree>()) {}
BoxIndex::~BoxIndex() = default;

void BoxIndex::add(const Entry& entry) {
    (entry.kind == Kind::State ? states_ : arrows_)->insert(entry);
}

void BoxIndex::remove(const Entry& entry) {
    (entry.kind == Kind::State ? states_ : arrows_)->remove(entry);
}

std::vector<BoxIndex::Entry> BoxIndex::statesNear(const Box& area) const {
    std::vector<Entry> found;
    states_->query(geometry::index::intersects(BoundsOf()({area})), std::back_inserter(found));
    return found;
}

std::vector<BoxIndex::Entry> BoxIndex::near(const Box& area) const {
    std::vector<Entry> found = statesNear(area);
    arrows_->query(geometry::index::intersects(BoundsOf()({area})), std::back_inserter(found));
    return found;
}

bool BoxIndex::anyNear(const Box& area, const std::function<bool(const Entry&)>& test) const {
    return std::ranges::any_of(std::array{states_.get(), arrows_.get()}, [&](const Tree* tree) {
        return std::any_of(tree->qbegin(geometry::index::intersects(BoundsOf()({area}))), tree->qend(),
                           std::cref(test));
    });
}

} // namespace stateyard::route
