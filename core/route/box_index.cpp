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

BoxIndex::BoxIndex() : tree_(std::make_unique<Tree>()) {}
BoxIndex::~BoxIndex() = default;

void BoxIndex::add(const Entry& entry) {
    tree_->insert(entry);
}

void BoxIndex::remove(const Entry& entry) {
    tree_->remove(entry);
}

std::vector<BoxIndex::Entry> BoxIndex::near(const Box& area) const {
    std::vector<Entry> found;
    tree_->query(geometry::index::intersects(BoundsOf()({area})), std::back_inserter(found));
    return found;
}

bool BoxIndex::anyNear(const Box& area, const std::function<bool(const Entry&)>& test) const {
    return std::any_of(tree_->qbegin(geometry::index::intersects(BoundsOf()({area}))), tree_->qend(), std::cref(test));
}

} // namespace stateyard::route
