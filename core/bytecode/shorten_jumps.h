// Makes each jump go straight to where the instructions that do nothing would take it.
#pragma once

#include "runtime/vm/code.h"

namespace stateyard::bytecode {

// It fills the code's watched jumps too, which skip no hook.
void shortenJumps(vm::Code& code);

} // namespace stateyard::bytecode
