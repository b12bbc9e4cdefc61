// Where a machine's structure runs differently here and on XState. An import and an export both report these.
#pragma once

#include "core/exchange/common/machine_queries.h"
#include "core/model/state_names.h"

namespace stateyard::exchange::xstate {

struct Difference {
    StateHandle state;
    std::string text;
};

std::vector<Difference> findDifferences(const Machine& machine, const StateNames& names);

bool hasTimers(const Machine& machine, StateHandle state);

// "'Shut/Locked'", or "the machine".
std::string shownState(const Machine& machine, StateHandle state);

} // namespace stateyard::exchange::xstate
