// What a machine loses, or does differently, when XState runs its export.
#pragma once

#include "core/exchange/xstate/state_paths.h"
#include "core/model/state_names.h"

namespace stateyard::exchange::xstate {

std::vector<std::string> lossesOf(const Machine& machine, const StateNames& names, const StatePaths& paths);

} // namespace stateyard::exchange::xstate
