// Random machines that compile, and that use every feature densely.
#pragma once

#include "core/model/machine.h"

namespace stateyard::reference {

// The same seed gives the same machine on every platform.
Machine randomMachine(std::uint32_t seed);

} // namespace stateyard::reference
