#include "core/route/router.h"

#include "core/route/hub_route.h"
#include "core/route/label_placement.h"
#include "core/route/tracks.h"

namespace stateyard::route {
namespace {

constexpr int detourRoom = 110;
// With more states around its ends, a path is searched for one level at a time.
constexpr std::size_t mostStatesInOneSearch = 24;
constexpr std::size_t mostChildrenToScan = 200;

void spreadBundle(PathRequest& request, BundlePlace bundle) {
    for (const Axis axis : {0, 1}) {
        const Interval shared = extent(request.from.box, axis).shared(extent(request.to.box, axis)).grownBy(-12);
        if (shared.length() < 0)
            continue;
        const int wanted = std::max(16, (axis == 0 ? bundle.widestLabel.w : bundle.widestLabel.h) + 6);
        const int spacing = std::min(wanted, shared.length() / std::max(bundle.count - 1, 1));
        along(request.from.preferred, axis) = along(request.to.preferred, axis) =
            (shared.low + shared.high + (2 * bundle.position - bundle.count + 1) * spacing) / 2;
    }
}

// The middle of a box, or of a long one the part near the box that it faces. A line that is drawn to a far middle
// would rather leave by the short side and double back.
Point middleNear(const Box& box, const Box& other) {
    constexpr int farthest = 60;
    Point middle = box.centre();
    for (const Axis axis : {0, 1}) {
        if (const Interval shared = extent(box, axis).shared(extent(other, axis)); shared.length() > 0)
            along(middle, axis) = std::clamp(along(middle, axis), shared.low - farthest, shared.high + farthest);
    }
    return middle;
}

Box neededBy(const PathRequest& request) {
    const auto partOf = [](const PathEnd& end) {
        return end.kind == PathEnd::Kind::Gate ? Box::at(end.preferred, {}) : end.box;
    };
    Box needed = partOf(request.from).united(partOf(request.to));
    for (const Point via : request.vias)
        needed = needed.united(Box::at(via, {}));
    return needed;
}

// An arrow that leaves the state on show goes on past its border, far enough to carry the label.
void extendBeyond(Polyline& path, const RouteInputs& needs) {
    const auto extend = [&](Point& end, Point before) {
        const Axis axis = end.y == before.y ? 0 : 1;
        const int length = (axis == 0 ? needs.labelSize.w : needs.labelSize.h) + 50;
        along(end, axis) += along(end, axis) > along(before, axis) ? length : -length;
    };
    if (needs.ends[0].isBeyond)
        extend(path.front(), path[1]);
    if (needs.ends[1].isBeyond)
        extend(path.back(), path[path.size() - 2]);
}

// Leaves out the point where two pieces meet in a straight line.
void append(Polyline& path, const Polyline& more) {
    path.pop_back();
    path.insert(path.end(), more.begin() + 1, more.end());
}

} // namespace

bool Router::holds(StateHandle outer, StateHandle inner) const {
    return outer != rootState && machine_.isInside(inner, outer);
}

// A path may pass through the states that hold either end, and through no others.
Router::States Router::statesAround(StateHandle a, StateHandle b) const {
    States around;
    for (const StateHandle end : {a, b}) {
        for (StateHandle outer = end; outer != frames_.top();) {
            outer = machine_[outer].parent;
            if (std::ranges::find(around, outer) == around.end())
                around.push_back(outer);
        }
    }
    return around;
}

PathRequest Router::between(StateHandle source, StateHandle target) const {
    const auto endAt = [&](StateHandle own, StateHandle other) {
        const Box& box = frames_[own].box;
        return holds(own, other) ? PathEnd{box, box.nearestTo(frames_[other].box.centre()), PathEnd::Kind::Inside}
                                 : PathEnd{box, middleNear(box, frames_[other].box)};
    };
    return {endAt(source, target), endAt(target, source)};
}

// It may give more than those. Their order depends on the machine alone.
Router::States Router::childrenNear(StateHandle parent, const Box& area) const {
    if (machine_[parent].children.size() <= mostChildrenToScan)
        return machine_[parent].children;
    States children;
    for (const BoxIndex::Entry& entry : drawn_.statesNear(area)) {
        if (entry.state() != frames_.top() && frames_[entry.state()].parent == parent)
            children.push_back(entry.state());
    }
    std::ranges::sort(children, {}, [this](StateHandle child) {
        const Box& box = frames_[child].box;
        return std::tie(box.y, box.x, box.w, box.h);
    });
    return children;
}

void Router::addObstacles(PathRequest& request, const States& passable) const {
    const auto addSolid = [&](const Box& box) {
        if (box.overlaps(request.area))
            request.solids.push_back(box);
    };
    if (request.from.kind == PathEnd::Kind::Outside)
        addSolid(request.from.box);
    for (const StateHandle outer : passable) {
        drawn_.noteLevel(outer, request.area);
        for (const StateHandle child : childrenNear(outer, request.area)) {
            if (frames_[child].box != request.from.box && std::ranges::find(passable, child) == passable.end())
                addSolid(frames_[child].box);
        }
        const Box& box = frames_[outer].box;
        if (outer == rootState) {
            addSolid(box);
        } else {
            request.texts.insert(request.texts.end(), {frames_[outer].heading, frames_[outer].foldButton()});
            request.borders.insert(request.borders.end(), {{box.x, box.y, box.w, 0},
                                                           {box.x, box.bottom(), box.w, 0},
                                                           {box.x, box.y, 0, box.h},
                                                           {box.right(), box.y, 0, box.h}});
        }
    }
    if (request.from.kind == PathEnd::Kind::Around)
        addSolid(request.from.box);

    std::vector<BoxIndex::Entry> near = drawn_.nearUnlessCrowded(request.area);
    // The index's own order depends on its history.
    std::ranges::sort(near, {}, [middle = request.area.centre()](const BoxIndex::Entry& entry) {
        return std::tuple(distanceBetween(entry.box.centre(), middle), entry.box.x, entry.box.y, entry.box.w,
                          entry.box.h, entry.kind);
    });
    for (const BoxIndex::Entry& entry : near) {
        if (entry.kind == BoxIndex::Kind::Segment)
            request.paths.push_back(entry.box);
        else if (entry.kind == BoxIndex::Kind::Label && entry.box != request.from.box)
            request.texts.push_back(entry.box);
        else if (entry.kind == BoxIndex::Kind::State && frames_[entry.state()].isInitial)
            request.texts.push_back(frames_[entry.state()].initialMark());
    }
    // What lies well outside the area must not steer the search, or a change there would not be noticed.
    const auto isFar = [reach = request.area.grownBy(request.clearance + 1)](const Box& box) {
        return !reach.overlaps(box);
    };
    std::erase_if(request.texts, isFar);
    std::erase_if(request.borders, isFar);
}

// A path that hits a state is searched for again, with more room and through narrower gaps.
Polyline Router::search(PathRequest request, const States& passable) const {
    const Box needed = neededBy(request);
    const PathRequest bare = request;
    std::vector<Box> hit;
    for (int attempt = 0;; ++attempt) {
        request = bare;
        request.area = needed.grownBy(std::max(detourRoom, std::min(needed.w, needed.h) / 8) << (2 * attempt));
        request.clearance = attempt < 2 ? request.clearance : 4;
        for (const StateHandle outer : passable) {
            const Box& box = frames_[outer].box;
            if (outer != rootState && box.contains(needed) && (attempt < 3 || bare.from.kind == PathEnd::Kind::Gate))
                request.area = request.area.shared(box);
        }
        // First, since only so many solids get lines of their own.
        request.solids = hit;
        addObstacles(request, passable);
        std::erase_if(request.vias, [&](Point via) {
            return std::ranges::any_of(request.solids, [via](const Box& solid) { return solid.contains(via); });
        });
        request.viaIsLabel = request.viaIsLabel && !request.vias.empty();

        Polyline path = findPath(request);
        const std::size_t known = hit.size();
        std::ranges::copy_if(request.solids, std::back_inserter(hit), [&](const Box& solid) {
            const bool unavoidable = solid != bare.from.box && solid != bare.to.box &&
                                     (solid.contains(bare.from.box) || solid.contains(bare.to.box));
            return !unavoidable && passesThrough(path, solid);
        });
        if (hit.size() == known || attempt == 3) {
            moveToFreeTracks(path, request, drawn_);
            return path;
        }
    }
}

// Continues a path that has reached the border of `outer` to a state inside it.
void Router::descend(Polyline& path, StateHandle outer, StateHandle end) const {
    while (outer != end) {
        const StateHandle next = machine_.childToward(outer, end);
        const Box& box = frames_[next].box;
        const PathEnd goal{box, box.nearestTo(frames_[end].box.centre()),
                           next == end ? PathEnd::Kind::Outside : PathEnd::Kind::Around};
        PathRequest request{{frames_[outer].box, path.back(), PathEnd::Kind::Gate}, goal};
        if (frames_[next].showsChildren)
            request.texts.push_back(frames_[next].heading.grownBy(4));
        append(path, search(std::move(request), {outer}));
        outer = next;
    }
}

Polyline Router::connectLevelByLevel(StateHandle source, StateHandle target) const {
    const StateHandle common = machine_.commonAncestor(source, target);
    const auto outermost = [&](StateHandle end) { return end == common ? end : machine_.childToward(common, end); };
    PathRequest request = between(outermost(source), outermost(target));
    for (const auto& [end, state] : {std::pair(&request.from, source), std::pair(&request.to, target)}) {
        if (outermost(state) == state)
            continue;
        *end = {end->box, end->box.nearestTo(frames_[state].box.centre()), PathEnd::Kind::Around};
        request.texts.push_back(frames_[outermost(state)].heading.grownBy(4));
    }
    Polyline path = search(std::move(request), statesAround(outermost(source), outermost(target)));
    descend(path, outermost(target), target);
    std::ranges::reverse(path);
    descend(path, outermost(source), source);
    std::ranges::reverse(path);
    return path;
}

Polyline Router::connect(const RouteInputs& needs, const RoutePlan& plan, std::optional<Point> label) const {
    const StateHandle source = needs.source();
    const StateHandle target = needs.target();
    PathRequest request = between(source, target);
    request.viaIsLabel = needs.bends.empty() && label;
    request.vias = request.viaIsLabel ? std::vector{*label} : needs.bends;
    if (!request.vias.empty())
        return search(std::move(request), plan.around);

    if (plan.goesLevelByLevel)
        return connectLevelByLevel(source, target);
    if (plan.bundle.count > 1)
        spreadBundle(request, plan.bundle);
    return search(std::move(request), plan.around);
}

RoutePlan Router::plan(const RouteInputs& needs, BundlePlace bundle) const {
    RoutePlan plan{bundle, statesAround(needs.source(), needs.target())};
    if (machine_[needs.source()].parent == machine_[needs.target()].parent)
        return plan;
    const StateHandle common = machine_.commonAncestor(needs.source(), needs.target());
    std::size_t statesOnTheWay = 0;
    for (const StateHandle outer : plan.around)
        statesOnTheWay += machine_.isAtOrInside(outer, common) ? machine_[outer].children.size() : 0;
    plan.goesLevelByLevel = statesOnTheWay > mostStatesInOneSearch;
    return plan;
}

Route Router::route(const RouteInputs& needs, const RoutePlan& plan, const Polyline* keptPath) const {
    Route route = plan.hub != Hub::None ? hubRoute(needs, plan) : searchedRoute(needs, plan, keptPath);
    route.bounds = route.label;
    for (const Polyline& path : route.paths) {
        for (const Point point : path)
            route.bounds = route.bounds.united(Box::at(point, {}));
    }
    route.plan = plan;
    route.lookups = drawn_.takeLookups();
    return route;
}

Route Router::searchedRoute(const RouteInputs& needs, const RoutePlan& plan, const Polyline* keptPath) const {
    Route route{needs};
    const LabelPlacer placer(frames_, drawn_, needs);
    // While a state lies on the spot that the user chose, the label finds another.
    std::optional<Point> label = needs.label;
    if (label && placer.coversState(Box::around(*label, {2, 2})))
        label.reset();

    if (needs.source() == needs.target()) {
        Point centre = label ? *label : placer.placeLoop();
        route.paths.push_back(loopThrough(needs.ends[0].box, centre));
        if (label || placer.isClear(Box::around(centre, needs.labelSize)))
            label = centre;
    } else {
        route.paths.push_back(keptPath != nullptr ? *keptPath : connect(needs, plan, label));
        if (keptPath == nullptr)
            extendBeyond(route.paths.front(), needs);
    }
    route.label = label ? Box::around(*label, needs.labelSize) : placer.placeOn(route.paths.front());

    for (std::size_t end = 2; end < needs.ends.size(); ++end) {
        const StateHandle target = needs.ends[end].state;
        PathRequest request = between(needs.source(), target);
        request.from = {route.label, route.label.centre()};
        route.paths.push_back(search(std::move(request), statesAround(needs.source(), target)));
    }
    return route;
}

} // namespace stateyard::route
