// Makes a module smaller and faster without changing what it does. Every target gains from what is done here.
#pragma once

#include "core/ir/ir.h"

namespace stateyard::ir {

// Works out constants, drops what does nothing, puts functions of one statement in line, and empties those that are
// then unused. The designer's own code always stays a function.
void optimise(Module& module);

} // namespace stateyard::ir
