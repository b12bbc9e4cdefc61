#include "core/layout/diagram.h"

#include "core/layout/box_index.h"
#include "core/layout/cost_grid.h"
#include "core/layout/label_placement.h"

#include <span>
#include <utility>

namespace stateyard {
namespace {

constexpr int detourRoom = 110;
constexpr int cardGap = 70;
constexpr int narrowestCard = 260;
constexpr int widestCard = 620;
constexpr std::size_t mostNeighbours = 150;

std::map<StateHandle, StateFrame> framesOf(const Machine& machine, const Metrics& metrics) {
    std::map<StateHandle, StateFrame> frames;
    std::optional<Box> topLevel;
    for (const StateHandle handle : machine.subtree()) {
        const State& state = machine[handle];
        for (const StateHandle start : machine.startsOf(handle))
            frames[start].isInitial = true;
        if (handle == rootState)
            continue;
        StateFrame& frame = frames[handle];
        frame.box =
            state.view.value_or(Box{}).movedBy(state.parent == rootState ? Point{} : frames[state.parent].box.corner());
        frame.heading = metrics.heading(handle, frame.box.w);
        topLevel = topLevel.value_or(frame.box).united(frame.box);
    }
    Box below = topLevel.value_or(Box{});
    for (const StateHandle state : machine[rootState].children) {
        for (const TransitionHandle transition : machine[state].transitions)
            below.y = std::min(below.y, machine[transition].label.value_or(below.corner()).y);
    }
    const int wrapAt = machine[rootState].note.empty() ? 0 : std::clamp(below.w, narrowestCard, widestCard);
    const int width = std::max(wrapAt, metrics.heading(rootState, wrapAt).w);
    const Size card{width, metrics.heading(rootState, width).h};
    frames[rootState] = {{below.x, below.y - cardGap - card.h, card.w, card.h}, card};
    return frames;
}

class Router {
public:
    Router(const Machine& machine, const Metrics& metrics, Diagram& diagram, DiagramBuilder::Searches& searches)
        : machine_(machine), metrics_(metrics), diagram_(diagram), earlier_(std::exchange(searches, {})),
          searches_(searches) {}

    void routeAll() {
        for (const auto& [handle, frame] : diagram_.states) {
            if (frame.isInitial)
                texts_.add(frame.initialMark(), frame.initialMark());
        }
        std::vector<TransitionHandle> order = machine_.allTransitions();
        std::erase_if(order,
                      [this](TransitionHandle handle) { return resolvedStates(machine_[handle].targets).empty(); });
        for (const TransitionHandle handle : order) {
            if (!machine_[handle].label)
                bundles_[endsOf(handle)].push_back(handle);
        }
        // The user's choices first, then short paths, which have least freedom. Loops fit in anywhere.
        std::ranges::stable_sort(order, {}, [this](TransitionHandle handle) {
            const auto [a, b] = endsOf(handle);
            const Box both = boxOf(a).united(boxOf(b));
            const bool facing = both.w < boxOf(a).w + boxOf(b).w || both.h < boxOf(a).h + boxOf(b).h;
            return std::tuple(!machine_[handle].label, a == b, !facing);
        });
        for (const TransitionHandle handle : order)
            route(handle);
    }

private:
    using Ends = std::pair<StateHandle, StateHandle>;

    const Box& boxOf(StateHandle state) const { return diagram_.states.at(state).box; }
    bool holds(StateHandle outer, StateHandle inner) const {
        return outer != rootState && machine_.isInside(inner, outer);
    }

    Ends endsOf(TransitionHandle handle) const {
        const StateHandle source = machine_[handle].source;
        const StateHandle target = resolvedStates(machine_[handle].targets).front();
        return {std::min(source, target), std::max(source, target)};
    }

    void route(TransitionHandle handle) {
        const Transition& transition = machine_[handle];
        const std::vector<StateHandle> targets = resolvedStates(transition.targets);
        const Size size = metrics_.label(handle);
        const StateHandle parent = machine_[transition.source].parent;
        std::optional<Point> pinned;
        if (transition.label)
            pinned = *transition.label + (parent == rootState ? Point{} : boxOf(parent).corner());

        Route route;
        PathRequest request = requestFor(transition.source, targets.front(), pinned, size);
        if (targets.front() == transition.source) {
            Point centre = pinned ? *pinned : placeLoopLabel(request.from.box, size, request);
            route.paths.push_back(loopThrough(request.from.box, centre));
            route.label = Box::around(centre, size);
        } else {
            if (!pinned)
                spreadBundle(handle, request);
            route.paths.push_back(search(handle, 0, request));
            route.label = pinned ? Box::around(*pinned, size) : placeLabel(route.paths.front(), size, request);
        }
        occupy(route.paths.front());
        for (std::size_t branch = 1; branch < targets.size(); ++branch) {
            request = requestFor(transition.source, targets[branch], route.label.centre(), size);
            request.from = {route.label, route.label.centre()};
            request.via.reset();
            route.paths.push_back(search(handle, branch, request));
            occupy(route.paths.back());
        }
        texts_.add(route.label, route.label);
        diagram_.bounds = diagram_.bounds.united(route.label);
        diagram_.routes[handle] = std::move(route);
    }

    // Transitions between the same two states run side by side, evenly about the middle.
    void spreadBundle(TransitionHandle handle, PathRequest& request) {
        const std::vector<TransitionHandle>& bundle = bundles_[endsOf(handle)];
        const auto count = static_cast<int>(bundle.size());
        const auto place = static_cast<int>(std::ranges::find(bundle, handle) - bundle.begin());
        Size widest;
        for (const TransitionHandle member : std::span(bundle).first(std::min(count, 8)))
            widest = {std::max(widest.w, metrics_.label(member).w), std::max(widest.h, metrics_.label(member).h)};
        for (const Axis axis : {0, 1}) {
            const Interval from = extent(request.from.box, axis);
            const Interval to = extent(request.to.box, axis);
            const Interval shared = Interval{std::max(from.low, to.low), std::min(from.high, to.high)}.grownBy(-12);
            if (shared.low > shared.high)
                continue;
            const int wanted = std::max(16, (axis == 0 ? widest.w : widest.h) + 6);
            const int spacing = std::min(wanted, (shared.high - shared.low) / std::max(count - 1, 1));
            const int line = (shared.low + shared.high + (2 * place - count + 1) * spacing) / 2;
            (axis == 0 ? request.from.preferred.x : request.from.preferred.y) = line;
            (axis == 0 ? request.to.preferred.x : request.to.preferred.y) = line;
        }
    }

    PathRequest requestFor(StateHandle source, StateHandle target, std::optional<Point> via, Size label) const {
        PathRequest request{};
        request.from = {boxOf(source), boxOf(source).centre(), holds(source, target)};
        request.to = {boxOf(target), boxOf(target).centre(), holds(target, source)};
        request.via = via;
        Box needed = request.from.box.united(request.to.box);
        if (via)
            needed = needed.united(Box::around(*via, label));
        request.area = needed.grownBy(detourRoom + (source == target ? label.w : 0));

        // The path may pass through the states that hold either end, and through no others.
        std::vector<StateHandle> passable;
        for (const StateHandle end : {source, target}) {
            for (StateHandle outer = end; outer != rootState;) {
                outer = machine_[outer].parent;
                if (std::ranges::find(passable, outer) == passable.end())
                    passable.push_back(outer);
            }
        }
        for (const PathEnd& end : {request.from, request.to}) {
            if (!end.inside && std::ranges::find(request.solids, end.box) == request.solids.end())
                request.solids.push_back(end.box);
        }
        for (const StateHandle outer : passable)
            addContents(request, outer, passable, needed);
        std::ranges::copy(texts_.near(request.area, mostNeighbours), std::back_inserter(request.texts));
        request.paths = paths_.near(request.area, mostNeighbours);
        return request;
    }

    void addContents(PathRequest& request, StateHandle outer, const std::vector<StateHandle>& passable,
                     const Box& needed) const {
        const auto addSolid = [&](const Box& box) {
            if (box.overlaps(request.area) && box != request.from.box && box != request.to.box)
                request.solids.push_back(box);
        };
        for (const StateHandle child : machine_[outer].children) {
            if (boxOf(child).overlaps(request.area) && std::ranges::find(passable, child) == passable.end())
                addSolid(boxOf(child));
        }
        const StateFrame& frame = diagram_.states.at(outer);
        const Box& box = frame.box;
        if (outer == rootState) {
            addSolid(box);
            return;
        }
        const bool wraps = !machine_[outer].note.empty();
        request.texts.push_back({box.x, box.y, wraps ? box.w : std::min(frame.heading.w, box.w), frame.heading.h});
        const Point topRight{box.right(), box.y};
        const Point bottomLeft{box.x, box.bottom()};
        const Point bottomRight{box.right(), box.bottom()};
        request.borders.insert(
            request.borders.end(),
            {{box.corner(), topRight}, {topRight, bottomRight}, {bottomLeft, bottomRight}, {box.corner(), bottomLeft}});
        if (box.contains(needed)) {
            const Box& area = request.area;
            request.area = Box::between({std::max(area.x, box.x), std::max(area.y, box.y)},
                                        {std::min(area.right(), box.right()), std::min(area.bottom(), box.bottom())});
        }
    }

    Polyline search(TransitionHandle handle, std::size_t branch, const PathRequest& request) {
        auto known = earlier_.extract({handle, branch});
        if (known && known.mapped().first == request)
            return searches_.insert(std::move(known)).position->second.second;
        return (searches_[{handle, branch}] = {request, findPath(request)}).second;
    }

    void occupy(const Polyline& path) {
        for (std::size_t point = 1; point < path.size(); ++point) {
            const Segment segment{path[point - 1], path[point]};
            paths_.add(segment.bounds(), segment);
            diagram_.bounds = diagram_.bounds.united(segment.bounds());
        }
    }

    const Machine& machine_;
    const Metrics& metrics_;
    Diagram& diagram_;
    DiagramBuilder::Searches earlier_;
    DiagramBuilder::Searches& searches_;
    std::map<Ends, std::vector<TransitionHandle>> bundles_;
    BoxIndex<Box> texts_;
    BoxIndex<Segment> paths_;
};

} // namespace

Diagram DiagramBuilder::build(const Machine& machine, const Metrics& metrics) {
    Diagram diagram{framesOf(machine, metrics), {}, {}};
    diagram.bounds = diagram.states[rootState].box;
    for (const auto& [handle, frame] : diagram.states)
        diagram.bounds = diagram.bounds.united(frame.box);
    Router(machine, metrics, diagram, searches_).routeAll();
    return diagram;
}

} // namespace stateyard
