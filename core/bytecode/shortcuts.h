// Tries each event in each leaf ahead of time, and keeps the outcome as a shortcut where it can.
#pragma once

#include "core/ir/ir.h"
#include "runtime/vm/tables.h"

namespace stateyard::bytecode {

// Every event takes the long way.
vm::Shortcuts noShortcuts(const vm::Tables& tables);

vm::Shortcuts findShortcuts(const ir::Module& module, const vm::Tables& tables);

} // namespace stateyard::bytecode
