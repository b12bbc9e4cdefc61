// Checks a wide machine, such as a level of many objects, with decision diagrams.
#pragma once

#include "core/check/check.h"
#include "core/explore/instrumented_machine.h"

namespace stateyard::check {

// Nothing, unless it has found all situations. It does not report the faults of the machine's start.
std::optional<Verdict> checkSymbolically(const Machine& machine, explore::Assumptions assumptions,
                                         const explore::SearchControl& control);

} // namespace stateyard::check
