// The questions that appendix D of the SCXML recommendation asks about the tree of states, under its own names.
#pragma once

#include "core/model/machine.h"

#include <map>
#include <set>

namespace stateyard::reference {

using StateList = std::vector<StateHandle>;
using StateSet = std::set<StateHandle>;
using TransitionList = std::vector<TransitionHandle>;

class Chart {
public:
    explicit Chart(const Machine& machine);

    StateList getChildStates(StateHandle state) const;
    // Innermost first, up to but without `limit`.
    StateList getProperAncestors(StateHandle state, std::optional<StateHandle> limit = {}) const;
    bool isDescendant(StateHandle inner, StateHandle outer) const { return machine_.isInside(inner, outer); }
    bool isAtomicState(StateHandle state) const { return getChildStates(state).empty(); }
    bool isCompoundState(StateHandle state) const;
    bool isParallelState(StateHandle state) const;
    StateHandle findLCCA(StateHandle head, const StateList& tail) const;

    StateList initialTargets(StateHandle state) const;
    // Where a history state leads while it remembers nothing.
    StateList defaultTargets(StateHandle history) const;
    StateList inDocumentOrder(const StateSet& states) const;
    int mostLeavesAtOnce(StateHandle state) const;

private:
    const Machine& machine_;
    std::map<StateHandle, std::size_t> documentOrder_;
};

} // namespace stateyard::reference
