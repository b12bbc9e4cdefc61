// Finds the delays that may not fit the 32 bits of setTimeout, which would fire them at once.
#pragma once

#include "core/model/machine.h"

namespace stateyard::exchange::xstate {

// A delay that is computed can have any length.
bool mayBeLongDelay(const Timer& timer);
bool mayHaveLongSends(const Machine& machine);

} // namespace stateyard::exchange::xstate
