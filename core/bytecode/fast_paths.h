// Tries each event in each leaf ahead of time, and keeps the outcome as a fast path where it can.
#pragma once

#include "core/ir/ir.h"
#include "runtime/vm/tables.h"

namespace stateyard::bytecode {

// Every event takes the long way.
vm::FastPaths noFastPaths(const vm::Tables& tables);

vm::FastPaths findFastPaths(const ir::Module& module, const vm::Tables& tables);

} // namespace stateyard::bytecode
