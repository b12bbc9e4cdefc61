#include "core/layout/import_layout.h"

#include "core/edit/state_geometry.h"
#include "core/layout/layout.h"
#include "core/layout/sibling_layout.h"
#include "core/model/polyline.h"

namespace stateyard::layout {
namespace {

// A thorough layout of more would keep the user waiting for the file to open.
constexpr std::size_t mostToImportThoroughly = 400;

bool holdsItsContent(const Machine& machine, const Metrics& metrics, StateHandle state) {
    const Box inside = Box::at({}, machine[state].view->size());
    const Size text = metrics.heading(state, inside.w);
    const Box heading{0, 0, metrics.widthTaken(state, inside.w), text.h};
    return inside.contains(Box::at({}, text)) && std::ranges::all_of(machine[state].children, [&](StateHandle child) {
               const Box box = edit::drawnBox(machine, metrics, child);
               return inside.contains(box) && !box.overlaps(heading);
           });
}

// The two siblings that a transition runs between, wherever inside them it ends.
struct SiblingEdge {
    TransitionHandle transition;
    StateHandle from;
    StateHandle to;
    std::pair<Box, Box> asDrawn;
};

// From the first one's corner, so that moving both changes nothing.
std::pair<Box, Box> boxesOf(const Machine& machine, StateHandle first, StateHandle second) {
    const Point back = Point{} - edit::originOf(machine, first);
    return {edit::canvasBox(machine, first).movedBy(back), edit::canvasBox(machine, second).movedBy(back)};
}

std::vector<SiblingEdge> crossingsDeepestFirst(const Machine& machine) {
    std::vector<SiblingEdge> crossings;
    for (const TransitionHandle transition : machine.allTransitions()) {
        const StateHandle source = machine[transition].source;
        for (const StateHandle target : resolvedStates(machine[transition].targets)) {
            const StateHandle common = machine.commonAncestor(source, target);
            if (source == target || common == source || common == target)
                continue;
            const StateHandle from = machine.childToward(common, source);
            const StateHandle to = machine.childToward(common, target);
            crossings.push_back({transition, from, to, boxesOf(machine, from, to)});
        }
    }
    std::ranges::stable_sort(crossings, std::greater(),
                             [&](const SiblingEdge& one) { return machine.depth(one.from); });
    return crossings;
}

// Moves all that lies beyond the gap, so that rows and columns stay in line.
void widenGap(edit::Draft& draft, const SiblingEdge& crossing, Size label) {
    const Machine& machine = draft.machine();
    for (const Axis axis : {0, 1}) {
        const Interval from = extent(*machine[crossing.from].view, axis);
        const Interval to = extent(*machine[crossing.to].view, axis);
        const Interval across =
            extent(*machine[crossing.from].view, 1 - axis).shared(extent(*machine[crossing.to].view, 1 - axis));
        const int gap = -from.shared(to).length();
        const int missing = (axis == 0 ? label.w : label.h) + arrowStubs - gap;
        if (gap < 0 || missing <= 0 || across.length() <= 0)
            continue;
        Point offset;
        along(offset, axis) = edit::snappedUp(missing);
        for (const StateHandle sibling : machine[machine[crossing.from].parent].children) {
            if (along(machine[sibling].view->corner(), axis) >= std::max(from.low, to.low))
                edit::shiftInParent(draft, sibling, offset);
        }
    }
}

// A state that grew has taken the room of the labels beside it, and has left their pins behind.
void restoreRoomForLabels(Machine& machine, const Metrics& metrics, const std::vector<SiblingEdge>& crossings) {
    const auto isDisturbed = [&machine](const SiblingEdge& one) {
        return boxesOf(machine, one.from, one.to) != one.asDrawn;
    };
    for (const SiblingEdge& crossing : crossings) {
        if (!isDisturbed(crossing))
            continue;
        const Size label = metrics.label(crossing.transition);
        const edit::Edit edit = edit::makeEdit(machine, [&](edit::Draft& draft) { widenGap(draft, crossing, label); });
        edit::makeEdit(machine, [&](edit::Draft& draft) { edit::growToFit(draft, metrics, edit); });
    }
    for (const SiblingEdge& crossing : crossings) {
        if (isDisturbed(crossing))
            edit::unpin(machine.transitions[crossing.transition]);
    }
}

} // namespace

void layOutImported(Machine& machine, const Metrics& metrics) {
    std::vector<StateHandle> states = machine.subtree();
    states.erase(states.begin());
    const auto isPlaced = [&machine](StateHandle state) { return machine[state].view.has_value(); };
    if (!states.empty() && states.size() <= mostToImportThoroughly && std::ranges::none_of(states, isPlaced)) {
        layOut(machine, metrics, std::array{rootState});
        return;
    }
    placeMissingStates(machine, metrics);
    const std::vector<SiblingEdge> crossings = crossingsDeepestFirst(machine);
    edit::Edit cramped;
    for (const StateHandle state : states) {
        if (!holdsItsContent(machine, metrics, state))
            cramped.states[state].after = machine[state];
    }
    edit::makeEdit(machine, [&](edit::Draft& draft) { edit::growToFit(draft, metrics, cramped); });
    if (states.size() <= mostToImportThoroughly)
        restoreRoomForLabels(machine, metrics, crossings);
}

} // namespace stateyard::layout
