// Adds the probes that tell which parts of a situation the code reads and writes.
#pragma once

#include "core/explore/instrumented_machine.h"

namespace stateyard::explore {

// After all other probes.
void addFootprintProbes(vm::Tables& tables, ir::Module& module, InstrumentedMachine& instrumented);

} // namespace stateyard::explore
