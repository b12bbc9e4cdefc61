#include "core/layout/frames.h"

#include <array>
#include <cmath>
#include <set>

namespace stateyard {
namespace {

// Growing nearer to a neighbour than the first pushes it, to as far away as it was, or the second.
constexpr int crowdedGap = 30;
constexpr int restoredGap = 100;

void makeRoomFor(Draft& draft, const Metrics& metrics, StateHandle state, const Box& before) {
    const Machine& machine = draft.machine();
    const Box after = drawnBox(machine, metrics, state);
    if (before.contains(after))
        return;
    std::vector<StateHandle> siblings = machine[machine[state].parent].children;
    std::erase(siblings, state);
    pushAside(draft, metrics, siblings, before, after);
}

void fitOne(Draft& draft, const Metrics& metrics, StateHandle handle) {
    const Machine& machine = draft.machine();
    const Box before = drawnBox(machine, metrics, handle);
    Box box = *machine[handle].view;
    box.w = std::max(box.w, snappedUp(metrics.heading(handle, box.w).w));
    box.h = std::max(box.h, snappedUp(metrics.heading(handle, box.w).h));
    reshape(draft, handle, box);
    if (const auto room = roomForChildren(machine, metrics, handle))
        reshape(draft, handle, box.united(*room));
    makeRoomFor(draft, metrics, handle, before);
}

// Nothing if `other` is not crowded, or already overlapped `before`.
std::optional<Point> pushOf(const Box& other, const Box& before, const Box& after) {
    const auto gapsTo = [&other](const Box& box) {
        return std::array{other.x - box.right(), other.y - box.bottom(), box.x - other.right(), box.y - other.bottom()};
    };
    constexpr std::array<Point, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const auto was = gapsTo(before);
    const auto now = gapsTo(after);
    std::optional<std::pair<int, Point>> shortest;
    if (std::ranges::max(now) >= std::min(std::ranges::max(was), crowdedGap))
        return std::nullopt;
    for (std::size_t side = 0; side < directions.size(); ++side) {
        const int distance = snappedUp(std::min(was[side], restoredGap) - now[side]);
        if (was[side] >= 0 && distance > 0 && (!shortest || distance < shortest->first))
            shortest = {distance, {directions[side].x * distance, directions[side].y * distance}};
    }
    return shortest ? std::optional(shortest->second) : std::nullopt;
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

Box drawnBox(const Machine& machine, const Metrics& metrics, StateHandle state) {
    const Box view = machine[state].view.value_or(Box{});
    return machine[state].hidesChildren() ? Box::at(view.corner(), metrics.collapsed(state)) : view;
}

void shiftPins(Transition& transition, Point offset) {
    if (transition.label)
        transition.label = *transition.label + offset;
    for (Point& bend : transition.bends)
        bend = bend + offset;
}

void unpin(Transition& transition) {
    transition.label.reset();
    transition.bends.clear();
}

void shiftInParent(Draft& draft, StateHandle state, Point offset) {
    if (auto& view = draft.state(state).view)
        view = view->movedBy(offset);
    for (const TransitionHandle transition : draft.machine()[state].transitions)
        shiftPins(draft.transition(transition), offset);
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
            const auto targets = resolvedStates(machine[handle].targets);
            if (!parentMoves && !targets.empty() && moving.contains(targets.front()))
                shiftPins(draft.transition(handle), offset);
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
        if (const Box box = drawnBox(machine, metrics, child); machine[child].view)
            children = children.value_or(box).united(box);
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

void pushAside(Draft& draft, const Metrics& metrics, const std::vector<StateHandle>& siblings, Box before, Box after) {
    // What is pushed pushes on in its turn. The bound only guards against going round in a ring.
    struct Sweep {
        std::optional<StateHandle> mover;
        Box from;
        Box over;
    };
    std::deque<Sweep> sweeps{{std::nullopt, before, after}};
    for (std::size_t left = 8 * siblings.size(); !sweeps.empty() && left > 0; --left, sweeps.pop_front()) {
        const Sweep& sweep = sweeps.front();
        for (const StateHandle sibling : siblings) {
            const Box box = drawnBox(draft.machine(), metrics, sibling);
            if (const auto push = pushOf(box, sweep.from, sweep.over); push && sibling != sweep.mover) {
                shiftInParent(draft, sibling, *push);
                sweeps.push_back({sibling, box, box.united(box.movedBy(*push))});
            }
        }
    }
}

void setCollapsed(Draft& draft, const Metrics& metrics, StateHandle state, bool collapsed) {
    const Box before = drawnBox(draft.machine(), metrics, state);
    draft.state(state).collapsed = collapsed;
    makeRoomFor(draft, metrics, state, before);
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
