// What a machine loses, or does differently, when XState runs its export.
#pragma once

#include "core/exchange/xstate/addresses.h"
#include "core/model/state_names.h"

namespace stateyard::xstate {

std::vector<std::string> lossesOf(const Machine& machine, const StateNames& names, const Addresses& addresses);

} // namespace stateyard::xstate
