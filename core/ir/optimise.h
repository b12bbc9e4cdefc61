// Makes a module smaller and faster without changing what it does. Every target gains from what is done here.
#pragma once

#include "core/ir/ir.h"

namespace stateyard::ir {

// Source code stays readable, and changes little after an edit, if only the smallest functions are put in line. Its
// own compiler does the rest.
enum class Inlining : std::uint8_t { OneStatement, Freely };

// Works out constants, drops what does nothing, puts functions in line, and empties those that are then unused.
// The designer's own code always stays a function.
void optimise(Module& module, Inlining inlining);

} // namespace stateyard::ir
