#include "tests/runtime/reference/chart.h"

namespace stateyard::reference {

Chart::Chart(const Machine& machine) : machine_(machine) {
    for (const StateHandle state : machine.subtree())
        documentOrder_.emplace(state, documentOrder_.size());
}

StateList Chart::getChildStates(StateHandle state) const {
    StateList children = machine_[state].children;
    std::erase_if(children, [this](StateHandle child) { return machine_[child].isHistory(); });
    return children;
}

StateList Chart::getProperAncestors(StateHandle state, std::optional<StateHandle> limit) const {
    StateList ancestors;
    while (state != rootState && machine_[state].parent != limit) {
        state = machine_[state].parent;
        ancestors.push_back(state);
    }
    return ancestors;
}

bool Chart::isCompoundState(StateHandle state) const {
    return machine_[state].kind != StateKind::Parallel && !isAtomicState(state);
}

bool Chart::isParallelState(StateHandle state) const {
    return machine_[state].kind == StateKind::Parallel && !isAtomicState(state);
}

StateHandle Chart::findLCCA(StateHandle head, const StateList& tail) const {
    for (const StateHandle ancestor : getProperAncestors(head)) {
        if (isCompoundState(ancestor) &&
            std::ranges::all_of(tail, [&](StateHandle state) { return isDescendant(state, ancestor); }))
            return ancestor;
    }
    return rootState;
}

StateList Chart::initialTargets(StateHandle state) const {
    if (!machine_[state].initial.empty() || !isCompoundState(state))
        return resolvedStates(machine_[state].initial);
    return {getChildStates(state).front()};
}

StateList Chart::defaultTargets(StateHandle history) const {
    if (!machine_[history].transitions.empty())
        return resolvedStates(machine_[machine_[history].transitions.front()].targets);
    const StateHandle parent = machine_[history].parent;
    StateList initial = resolvedStates(machine_[parent].initial);
    if (!initial.empty() && (!machine_[initial.front()].isHistory() || machine_[initial.front()].parent != parent))
        return initial;
    return isParallelState(parent) ? getChildStates(parent) : StateList{getChildStates(parent).front()};
}

StateList Chart::inDocumentOrder(const StateSet& states) const {
    StateList ordered(states.begin(), states.end());
    std::ranges::sort(ordered, {}, [this](StateHandle state) { return documentOrder_.at(state); });
    return ordered;
}

int Chart::mostLeavesAtOnce(StateHandle state) const {
    int most = 0;
    for (const StateHandle child : getChildStates(state))
        most = isParallelState(state) ? most + mostLeavesAtOnce(child) : std::max(most, mostLeavesAtOnce(child));
    return std::max(most, 1);
}

} // namespace stateyard::reference
