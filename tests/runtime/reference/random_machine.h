// Random machines that compile, and that use every feature densely.
#pragma once

#include "core/model/machine.h"
#include "tests/runtime/reference/random_code.h"

namespace stateyard::reference {

// The same seed gives the same machine on every platform.
Machine randomMachine(std::uint32_t seed, Vocabulary vocabulary = Vocabulary::Basic);
// With collections, locals, loops, functions and weights too. Those of odd seeds also join text.
Machine randomFullMachine(std::uint32_t seed);

// With many idle states beside the others, since wide and large states are entered in ways of their own.
Machine padded(Machine machine);

} // namespace stateyard::reference
