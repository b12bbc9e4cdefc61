#include "core/model/domain.h"

#include <algorithm>

namespace stateyard::inline model {
namespace {

bool holdsTargets(const Machine& machine, StateHandle outer, const Transition& transition) {
    return std::ranges::all_of(resolvedStates(transition.targets),
                               [&](StateHandle target) { return machine.isInside(target, outer); });
}

} // namespace

StateHandle enclosingStateOf(const Machine& machine, const Transition& transition) {
    StateHandle state = machine[transition.source].parent;
    while (state != rootState && !holdsTargets(machine, state, transition))
        state = machine[state].parent;
    return state;
}

StateHandle domainOf(const Machine& machine, const Transition& transition) {
    const bool staysInside = transition.internal && holdsTargets(machine, transition.source, transition);
    StateHandle state = staysInside ? transition.source : enclosingStateOf(machine, transition);
    while (state != rootState && machine[state].kind == StateKind::Parallel)
        state = machine[state].parent;
    return state;
}

} // namespace stateyard::inline model
