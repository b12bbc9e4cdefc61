// Proves what it can of a machine that is too large to search, from its abstraction (see explore/abstraction.h).
#pragma once

#include "core/check/check.h"
#include "core/explore/instrumented_machine.h"

namespace stateyard::check {

// The first abstraction is small and quick. The second follows numbers such as a health from 0 to 100. The third
// follows every int that the machine works out from those, which can show that a loop ends.
constexpr std::array usualValuesFollowed{16.0, 256.0, explore::everyInt};

// `exact` is the machine under the same assumptions. The verdict is complete if every kind of error is ruled out.
// Otherwise it says which are, and why the others are not. Its only errors are soft-locks that a real run reaches.
// Nothing, if the abstraction is too large itself.
std::optional<Verdict> proveByAbstraction(const Machine& machine, const explore::InstrumentedMachine& exact,
                                          explore::Assumptions assumptions, const explore::SearchControl& control,
                                          std::span<const double> mostValuesFollowed = usualValuesFollowed);

} // namespace stateyard::check
