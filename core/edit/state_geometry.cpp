#include "core/edit/state_geometry.h"

#include "core/edit/push_aside.h"

#include <cmath>
#include <set>

namespace stateyard::edit {
namespace {

void makeRoomFor(Draft& draft, const Metrics& metrics, StateHandle state, const Box& before) {
    const Machine& machine = draft.machine();
    const Box after = drawnBox(machine, metrics, state);
    if (before.contains(after))
        return;
    std::vector<StateHandle> siblings = machine[machine[state].parent].children;
    std::erase(siblings, state);
    pushAside(draft, metrics, machine[state].parent, siblings, before, after);
}

// Within the parent's own parent. Only a child that is under the heading must keep below it.
Box roomForChild(const Machine& machine, const Metrics& metrics, StateHandle child) {
    const StateHandle parent = machine[child].parent;
    const Box own = machine[parent].view.value_or(Box{});
    const Box box = drawnBox(machine, metrics, child);
    // Regions have no mark of an initial state to make room for.
    const int clearance = machine[parent].kind == StateKind::Parallel ? gridStep : parentPadding;
    const bool isBesideHeading = box.x > metrics.widthTaken(parent, own.w) && box.right() + 3 * gridStep < own.w;
    const int above = isBesideHeading ? parentPadding : snappedUp(metrics.heading(parent, own.w).h) + clearance;
    const Box room = box.grownBy(2 * gridStep);
    return Box::between({room.x, box.y - above}, {room.right(), room.bottom()}).movedBy(own.corner());
}

Box roomForAnnotation(const State& holder, const Annotation& annotation) {
    return annotation.box.grownBy(gridStep).movedBy(holder.view.value_or(Box{}).corner());
}

void fitOne(Draft& draft, const Metrics& metrics, StateHandle handle, const std::vector<StateHandle>& children) {
    const Machine& machine = draft.machine();
    const Box before = machine[handle].use ? *machine[handle].view : drawnBox(machine, metrics, handle);
    Box box = *machine[handle].view;
    box.w = std::max(box.w, snappedUp(metrics.heading(handle, box.w).w));
    box.h = std::max(box.h, snappedUp(metrics.heading(handle, box.w).h));
    reshape(draft, handle, box);
    for (const StateHandle child : children)
        box = box.united(roomForChild(machine, metrics, child));
    for (const Annotation& annotation : machine[handle].annotations)
        box = box.united(roomForAnnotation(machine[handle], annotation));
    reshape(draft, handle, box);
    makeRoomFor(draft, metrics, handle, before);
}

bool onlyMovedOrColoured(const Change<State>& change) {
    if (!change.before || !change.before->view || !change.after->view)
        return false;
    State same = *change.before;
    same.view = Box::at(change.after->view->corner(), same.view->size());
    same.colour = change.after->colour;
    return same == change.after;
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
    // What a use shows comes from another file, so it can outgrow its view without an edit.
    if (machine[state].use) {
        const Size least = metrics.heading(state, std::max(view.w, metrics.heading(state, view.w).w));
        return Box::at(view.corner(), largerOf(view.size(), {snappedUp(least.w), snappedUp(least.h)}));
    }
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

void shiftAnnotations(std::vector<Annotation>& annotations, Point offset) {
    for (Annotation& annotation : annotations)
        annotation.box = annotation.box.movedBy(offset);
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
    shiftAnnotations(draft.state(state).annotations, old.corner() - box.corner());
}

std::optional<Box> roomForChildren(const Machine& machine, const Metrics& metrics, StateHandle state) {
    std::optional<Box> all;
    for (const StateHandle child : machine[state].children) {
        if (machine[child].view)
            extend(all, roomForChild(machine, metrics, child));
    }
    for (const Annotation& annotation : machine[state].annotations)
        extend(all, roomForAnnotation(machine[state], annotation));
    return all;
}

void setCollapsed(Draft& draft, const Metrics& metrics, StateHandle state, bool collapsed) {
    const Box before = drawnBox(draft.machine(), metrics, state);
    draft.state(state).collapsed = collapsed;
    makeRoomFor(draft, metrics, state, before);
}

// A parent makes room only for the children that have changed, so that a tight drawing elsewhere in it is left alone.
void growToFit(Draft& draft, const Metrics& metrics, const Edit& changes) {
    const Machine& machine = draft.machine();
    std::map<std::pair<int, StateHandle>, std::vector<StateHandle>, std::greater<>> deepestFirst;
    const auto add = [&](StateHandle state, const std::vector<StateHandle>& children) {
        if (state != rootState && machine[state].view)
            std::ranges::copy(children, std::back_inserter(deepestFirst[{machine.depth(state), state}]));
    };
    for (const auto& [state, change] : changes.states) {
        if (change.after)
            add(state, onlyMovedOrColoured(change) ? std::vector<StateHandle>() : machine[state].children);
    }
    for (const auto& [transition, change] : changes.transitions) {
        // One that leads to no state is a line of its source's heading.
        if (change.after && resolvedStates(change.after->targets).empty())
            add(change.after->source, machine[change.after->source].children);
    }
    while (!deepestFirst.empty()) {
        const auto entry = deepestFirst.extract(deepestFirst.begin());
        const StateHandle state = entry.key().second;
        const State& parent = machine[machine[state].parent];
        const auto before = machine[state].view;
        fitOne(draft, metrics, state, entry.mapped());
        // Growing may have pushed its siblings.
        if (machine[state].view != before)
            add(machine[state].parent, parent.children);
        else if (changes.states.contains(state))
            add(machine[state].parent, {state});
    }
}

} // namespace stateyard::edit
