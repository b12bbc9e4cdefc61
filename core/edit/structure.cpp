#include "core/edit/structure.h"

#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/edit/use_references.h"
#include "core/model/event_names.h"
#include "core/support/text.h"

#include <set>

namespace stateyard::edit {
namespace {

bool hasChildNamed(const Machine& machine, StateHandle parent, std::string_view name) {
    return std::ranges::any_of(machine[parent].children,
                               [&](StateHandle child) { return machine[child].name == name; });
}

template <typename Handle>
void moveWithin(std::vector<Handle>& siblings, Handle moved, std::size_t position) {
    std::erase(siblings, moved);
    siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(std::min(position, siblings.size())), moved);
}

// Makes one surviving state, and its transitions, let go of the doomed ones.
void dropReferences(Draft& draft, StateHandle survivor, const std::set<StateHandle>& removed) {
    const Machine& machine = draft.machine();
    const auto isRemoved = [&](const StateRef& reference) {
        const auto* state = std::get_if<StateHandle>(&reference);
        return state != nullptr && removed.contains(*state);
    };
    if (std::ranges::any_of(machine[survivor].initial, isRemoved))
        std::erase_if(draft.state(survivor).initial, isRemoved);
    for (const TransitionHandle handle : std::vector(machine[survivor].transitions)) {
        const auto patterns = machine[handle].patterns();
        for (std::size_t position = 0; position < patterns.size(); ++position) {
            // By its full path it finds no other state, so it shows as an error.
            if (const auto* done = std::get_if<DoneEvent>(&patterns[position]);
                done != nullptr && isRemoved(done->state))
                draft.transition(handle).patterns()[position] =
                    DoneEvent{"/" + machine.path(std::get<StateHandle>(done->state))};
        }
        if (std::ranges::none_of(machine[handle].targets, isRemoved))
            continue;
        std::erase_if(draft.transition(handle).targets, isRemoved);
        if (machine[handle].targets.empty())
            draft.removeTransition(handle);
    }
}

} // namespace

std::string freeStateName(const Machine& machine, StateHandle parent, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; hasChildNamed(machine, parent, name); ++number)
        name = wanted + " " + std::to_string(number);
    return name;
}

std::string freeObjectName(const Machine& machine, StateHandle parent, const std::string& wanted) {
    std::string name = wanted;
    // Without a space, so that code can read its variables.
    for (int number = 2; hasChildNamed(machine, parent, name) || objectOf(machine, name); ++number)
        name = wanted + std::to_string(number);
    return name;
}

std::string storedName(StateHandle state, std::string typed) {
    return state == rootState ? typed : replaceAll(std::move(typed), "/", "∕");
}

std::optional<std::string> whyNotRename(const Machine& machine, StateHandle state, std::string_view name) {
    if (state == rootState || name == machine[state].name)
        return std::nullopt;
    if (name.empty())
        return "A state needs a name.";
    if (hasChildNamed(machine, machine[state].parent, name))
        return "Another state with the same parent is already called " + quote(name) + ".";
    if (const auto other = machine[state].isObject() ? objectOf(machine, name) : std::nullopt; other && other != state)
        return "Another object is already called " + quote(machine[*other].name) + ".";
    if (machine[state].isObject() && (!isEventName(name) || name.find('.') != std::string_view::npos))
        return "The name of an object begins the names of its events, so it cannot contain * or a dot.";
    return whyDoneNameMustStay(machine, state, name);
}

std::vector<StateHandle> outermost(const Machine& machine, std::span<const StateHandle> states) {
    const std::set<StateHandle> all(states.begin(), states.end());
    std::vector<StateHandle> kept;
    for (const StateHandle state : states) {
        StateHandle outer = machine[state].parent;
        while (outer != rootState && !all.contains(outer))
            outer = machine[outer].parent;
        if (state != rootState && outer == rootState)
            kept.push_back(state);
    }
    return kept;
}

void removeStates(Draft& draft, std::span<const StateHandle> states) {
    const Machine& machine = draft.machine();
    std::vector<StateHandle> inOrder;
    for (const StateHandle top : outermost(machine, states))
        std::ranges::copy(machine.subtree(top), std::back_inserter(inOrder));
    const std::set<StateHandle> removed(inOrder.begin(), inOrder.end());
    for (const StateHandle state : machine.subtree()) {
        if (!removed.contains(state))
            dropReferences(draft, state, removed);
    }
    std::ranges::reverse(inOrder);
    for (const StateHandle state : inOrder) {
        while (!machine[state].transitions.empty())
            draft.removeTransition(machine[state].transitions.back());
        draft.removeEmptyState(state);
    }
}

bool canAddState(const Machine& machine, StateHandle parent) {
    return machine[parent].canHoldStates() && machine.depth(parent) < maxStateDepth &&
           machine.subtree().size() <= maxStates;
}

bool canReparent(const Machine& machine, StateHandle state, StateHandle parent) {
    if (machine.isAtOrInside(parent, state) || !machine[parent].canHoldStates())
        return false;
    const int shift = machine.depth(parent) + 1 - machine.depth(state);
    return shift <= 0 || std::ranges::all_of(machine.subtree(state), [&](StateHandle inner) {
               return machine.depth(inner) + shift <= maxStateDepth;
           });
}

void reparent(Draft& draft, StateHandle state, StateHandle parent) {
    const Machine& machine = draft.machine();
    const StateHandle oldParent = machine[state].parent;
    if (parent == oldParent)
        return;
    const bool staysInitial = machine.isInside(parent, oldParent) && machine.startsOf(oldParent) == std::vector{state};
    shiftInParent(draft, state, originOf(machine, oldParent) - originOf(machine, parent));
    std::erase(draft.state(oldParent).children, state);
    draft.state(state).name = freeStateName(machine, parent, machine[state].name);
    draft.state(state).parent = parent;
    draft.state(parent).children.push_back(state);
    for (StateHandle outer = oldParent; outer != rootState; outer = machine[outer].parent) {
        std::erase_if(draft.state(outer).initial, [&](const StateRef& reference) {
            const auto* start = std::get_if<StateHandle>(&reference);
            return start != nullptr && !machine.isInside(*start, outer);
        });
    }
    if (staysInitial)
        setStarts(draft, oldParent, {machine.startsOf(parent) == std::vector{state} ? parent : state});
}

void setStarts(Draft& draft, StateHandle state, const std::vector<StateRef>& starts) {
    draft.state(state).initial.clear();
    if (resolvedStates(starts).size() < starts.size() || draft.machine().startsOf(state) != resolvedStates(starts))
        draft.state(state).initial = starts;
}

void changeSource(Draft& draft, TransitionHandle transition, StateHandle source) {
    Transition& moved = draft.transition(transition);
    if (moved.source == source)
        return;
    std::erase(draft.state(moved.source).transitions, transition);
    draft.state(source).transitions.push_back(transition);
    const Machine& machine = draft.machine();
    shiftPins(moved, originOf(machine, machine[moved.source].parent) - originOf(machine, machine[source].parent));
    moved.source = source;
}

void reorder(Draft& draft, StateHandle state, std::size_t position) {
    const Machine& machine = draft.machine();
    const StateHandle parent = machine[state].parent;
    const std::vector<StateHandle> starts = machine.startsOf(parent);
    moveWithin(draft.state(parent).children, state, position);
    // The first child was the initial one by default, and stays so.
    if (machine.startsOf(parent) != starts)
        draft.state(parent).initial.assign(starts.begin(), starts.end());
}

void reorder(Draft& draft, TransitionHandle transition, std::size_t position) {
    moveWithin(draft.state(draft.machine()[transition].source).transitions, transition, position);
}

} // namespace stateyard::edit
