// Adds probes to a machine's code: calls to made-up host functions, through which the explorer learns what the code
// reads and decides what it gets.
#pragma once

#include "core/explore/instrumented_machine.h"
#include "core/explore/relevance.h"

namespace stateyard::explore {

// Replaces build.code, and adds to the subject's probes and risks. The subject's inputs must be known.
void addProbes(Build& build, const Relevance& relevance, InstrumentedMachine& instrumented);

} // namespace stateyard::explore
