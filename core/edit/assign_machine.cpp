#include "core/edit/assign_machine.h"

#include <ranges>

namespace stateyard::edit {

void assignMachine(Draft& draft, const Machine& wanted) {
    const Machine& machine = draft.machine();
    while (machine.states.extent() < wanted.states.extent())
        draft.addState(rootState, {});
    while (machine.transitions.extent() < wanted.transitions.extent())
        draft.addTransition(rootState, {});
    while (machine.variablesMade < wanted.variablesMade)
        draft.newVariableHandle();
    for (const TransitionHandle transition : machine.allTransitions()) {
        if (!wanted.transitions.has(transition))
            draft.removeTransition(transition);
    }
    const std::vector<StateHandle> states = machine.subtree();
    for (const StateHandle state : std::views::reverse(states)) {
        if (!wanted.states.has(state))
            draft.removeEmptyState(state);
    }
    for (const StateHandle state : wanted.subtree()) {
        if (machine[state] != wanted[state])
            draft.state(state) = wanted[state];
    }
    for (const TransitionHandle transition : wanted.allTransitions()) {
        if (machine[transition] != wanted[transition])
            draft.transition(transition) = wanted[transition];
    }
    draft.declarations() = wanted.declarations;
    draft.stage() = wanted.stage;
}

} // namespace stateyard::edit
