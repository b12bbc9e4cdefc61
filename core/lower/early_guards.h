// An update runs the update code of every lane, and then tries the guards of every lane. It is faster to try the guards
// of each lane straight after its own update code.
#pragma once

#include "core/ir/ir.h"
#include "runtime/vm/tables.h"

namespace stateyard::lower {

// The game hears of a call, a log line, a draw or a fault, and its callback can write any variable.
bool mayReachTheGame(const ir::Node& node);

// Whether the machine has both, and nothing could tell the two orders apart.
bool canTryGuardsEarly(const vm::Tables& tables, const ir::Module& module);

} // namespace stateyard::lower
