#include "core/exchange/common/machine_queries.h"

#include <algorithm>

namespace stateyard::exchange::inline common {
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

bool leavesSource(const Machine& machine, const Transition& transition) {
    return !transition.targets.empty() && domainOf(machine, transition) != transition.source;
}

bool isNeverLeft(const Machine& machine, StateHandle state) {
    return state == rootState || (machine[state].kind == StateKind::Final && machine[state].parent == rootState);
}

std::vector<StateRef> defaultChildrenOf(const Machine& machine, StateHandle parent) {
    std::vector<StateRef> children;
    for (const StateHandle child : machine[parent].children) {
        if (!machine[child].isHistory() && (children.empty() || machine[parent].kind == StateKind::Parallel))
            children.emplace_back(child);
    }
    return children;
}

} // namespace stateyard::exchange::inline common
