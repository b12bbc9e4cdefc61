// Where a machine's structure runs differently here and on XState. An import and an export both report these.
#pragma once

#include "core/model/state_names.h"

namespace stateyard::xstate {

struct Difference {
    StateHandle state;
    std::string text;
};

std::vector<Difference> findDifferences(const Machine& machine, const StateNames& names);

// The innermost state that a transition with targets does not leave here, history aside.
StateHandle domainOf(const Machine& machine, const Transition& transition);
// The innermost state that strictly holds the source and the targets. XState leaves no more, even if it is parallel.
StateHandle enclosingStateOf(const Machine& machine, const Transition& transition);
bool leavesSource(const Machine& machine, const Transition& transition);
bool isNeverLeft(const Machine& machine, StateHandle state);
bool hasTimers(const Machine& machine, StateHandle state);

// "'Shut/Locked'", or "the machine".
std::string shownState(const Machine& machine, StateHandle state);

} // namespace stateyard::xstate
