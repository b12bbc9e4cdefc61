// Large machines of one regular shape, for tests and benchmarks.
#pragma once

#include "core/model/machine.h"

namespace stateyard::test {

// States S0, S1, ... without places, `fan` to a parent. Each has two transitions, nine in ten of them to a sibling.
Machine generatedMachine(int count, int fan = 10, unsigned seed = 1);

} // namespace stateyard::test
