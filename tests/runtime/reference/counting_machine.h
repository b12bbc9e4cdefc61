#pragma once

#include "core/model/machine.h"

namespace stateyard::reference {

// A random machine's states and transitions, with code that only counts.
Machine countingMachine(std::uint32_t seed);

} // namespace stateyard::reference
