// Adds the probes that every search needs to a machine's code.
#pragma once

#include "core/explore/instrumented_machine.h"
#include "core/explore/relevance.h"

namespace stateyard::explore {

// Changes the module and the build's functions, and adds to the probes and risks of `instrumented`, whose inputs must
// be known.
void addProbes(compile::Context& context, ir::Module& module, const Relevance& relevance,
               InstrumentedMachine& instrumented);

} // namespace stateyard::explore
