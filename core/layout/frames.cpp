#include "core/layout/frames.h"

#include <cmath>
#include <set>

namespace stateyard {
namespace {

void fitOne(Draft& draft, const Metrics& metrics, StateHandle handle) {
    const Machine& machine = draft.machine();
    Box box = *machine[handle].view;
    box.w = std::max(box.w, snappedUp(metrics.heading(handle, box.w).w));
    box.h = std::max(box.h, snappedUp(metrics.heading(handle, box.w).h));
    reshape(draft, handle, box);
    if (const auto room = roomForChildren(machine, metrics, handle))
        reshape(draft, handle, box.united(*room));
}

} // namespace

int snapped(int coordinate) {
    return static_cast<int>(std::lround(static_cast<double>(coordinate) / gridStep)) * gridStep;
}

Point snapped(Point point) {
    return {snapped(point.x), snapped(point.y)};
}

int snappedUp(int length) {
    return (length + gridStep - 1) / gridStep * gridStep;
}

Point originOf(const Machine& machine, StateHandle state) {
    return state == rootState ? Point{} : canvasBox(machine, state).corner();
}

Box canvasBox(const Machine& machine, StateHandle state) {
    return machine[state].view.value_or(Box{}).movedBy(originOf(machine, machine[state].parent));
}

void shiftInParent(Draft& draft, StateHandle state, Point offset) {
    if (auto& view = draft.state(state).view)
        view = view->movedBy(offset);
    for (const TransitionHandle transition : draft.machine()[state].transitions) {
        if (const auto label = draft.machine()[transition].label)
            draft.transition(transition).label = *label + offset;
    }
}

void moveStates(Draft& draft, const std::vector<StateHandle>& states, Point offset) {
    const Machine& machine = draft.machine();
    std::set<StateHandle> moving;
    for (const StateHandle top : states) {
        const std::vector<StateHandle> inside = machine.subtree(top);
        moving.insert(inside.begin(), inside.end());
        draft.state(top).view = machine[top].view.value_or(Box{}).movedBy(offset);
    }
    for (const StateHandle state : moving) {
        const bool parentMoves = moving.contains(machine[state].parent);
        for (const TransitionHandle handle : machine[state].transitions) {
            const auto label = machine[handle].label;
            const auto targets = resolvedStates(machine[handle].targets);
            if (label && !parentMoves && !targets.empty() && moving.contains(targets.front()))
                draft.transition(handle).label = *label + offset;
        }
    }
}

void reshape(Draft& draft, StateHandle state, Box box) {
    const Box old = draft.machine()[state].view.value_or(box);
    draft.state(state).view = box;
    if (old.corner() == box.corner())
        return;
    for (const StateHandle child : draft.machine()[state].children)
        shiftInParent(draft, child, old.corner() - box.corner());
}

std::optional<Box> roomForChildren(const Machine& machine, const Metrics& metrics, StateHandle state) {
    std::optional<Box> children;
    for (const StateHandle child : machine[state].children) {
        if (const auto& view = machine[child].view)
            children = children.value_or(*view).united(*view);
    }
    if (!children)
        return std::nullopt;
    const Box own = machine[state].view.value_or(Box{});
    // Regions have no mark of an initial state to make room for.
    const int above = snappedUp(metrics.heading(state, own.w).h) +
                      (machine[state].kind == StateKind::Parallel ? gridStep : parentPadding);
    const Box room = children->grownBy(2 * gridStep).movedBy(own.corner());
    return Box::between({room.x, own.y + children->y - above}, {room.right(), room.bottom()});
}

void growToFit(Draft& draft, const Metrics& metrics, const Edit& changes) {
    const Machine& machine = draft.machine();
    std::set<std::pair<int, StateHandle>, std::greater<>> deepestFirst;
    const auto add = [&](StateHandle state) {
        if (state != rootState && machine[state].view)
            deepestFirst.emplace(machine.depth(state), state);
    };
    for (const auto& [state, change] : changes.states) {
        if (change.after)
            add(state);
    }
    for (const auto& [transition, change] : changes.transitions) {
        if (change.after)
            add(change.after->source);
    }
    while (!deepestFirst.empty()) {
        const StateHandle state = deepestFirst.extract(deepestFirst.begin()).value().second;
        fitOne(draft, metrics, state);
        add(machine[state].parent);
    }
}

} // namespace stateyard
