#include "tests/support/diagram_defects.h"

#include <ostream>

namespace stateyard::test {
namespace {

bool meets(const route::StateFrames& frames, const route::RouteInputs::End& end, Point point) {
    const Box& box = frames[end.state].box;
    return (end.isBeyond || box.contains(point)) && !box.grownBy(-1).contains(point);
}

void countAgainstState(DiagramDefects& faults, const Machine& machine, const route::Route& route, StateHandle state,
                       const route::StateFrame& frame) {
    const bool holdsAnEnd =
        state != rootState && std::ranges::any_of(route.needs.ends, [&](const route::RouteInputs::End& end) {
            return machine.isInside(end.state, state);
        });
    if (route.label.overlaps(frame.box) &&
        (!holdsAnEnd || !frame.box.contains(route.label) || route.label.overlaps(frame.heading)))
        ++faults.labelsOnStates;
    for (const Polyline& path : route.paths) {
        for (std::size_t end = 1; end < path.size(); ++end)
            faults.arrowsThroughStates +=
                !holdsAnEnd && Box::between(path[end - 1], path[end]).overlaps(frame.box) ? 1 : 0;
    }
}

void countInShape(DiagramDefects& faults, const route::StateFrames& frames, const route::Route& route) {
    faults.arrowsOffTheirEnds += meets(frames, route.needs.ends[0], route.paths[0].front()) ? 0 : 1;
    for (std::size_t branch = 0; branch < route.paths.size(); ++branch) {
        const Polyline& path = route.paths[branch];
        faults.arrowsOffTheirEnds += meets(frames, route.needs.ends[branch + 1], path.back()) ? 0 : 1;
        for (std::size_t end = 1; end < path.size(); ++end)
            faults.slantedSegments += path[end - 1].x != path[end].x && path[end - 1].y != path[end].y ? 1 : 0;
    }
}

} // namespace

DiagramDefects defectsIn(const Machine& machine, const route::Diagram& diagram) {
    DiagramDefects faults;
    const std::vector<StateHandle> states = machine.subtree();
    std::vector<Box> labels;
    for (const TransitionHandle handle : machine.allTransitions()) {
        const route::Route* route = diagram.route(handle);
        if (route == nullptr)
            continue;
        countInShape(faults, diagram.frames(), *route);
        for (const StateHandle state : states) {
            if (const route::StateFrame* frame = diagram.frames().find(state);
                frame != nullptr && frame->box.overlaps(route->bounds))
                countAgainstState(faults, machine, *route, state, *frame);
        }
        faults.labelsOnLabels += static_cast<int>(
            std::ranges::count_if(labels, [&](const Box& other) { return other.overlaps(route->label); }));
        labels.push_back(route->label);
    }
    return faults;
}

std::ostream& operator<<(std::ostream& out, const DiagramDefects& faults) {
    return out << faults.arrowsThroughStates << " arrows through states, " << faults.labelsOnStates
               << " labels on states, " << faults.labelsOnLabels << " labels on labels, " << faults.arrowsOffTheirEnds
               << " arrows off their ends, " << faults.slantedSegments << " slanted segments";
}

} // namespace stateyard::test
