// Rewrites a function so that any language can print it node for node.
#pragma once

#include "core/ir/ir.h"

namespace stateyard::generate {

// Afterwards an expression holds no Block, check, CopyText or Foreign, gives the same in any order of its operands, and
// is not nested deeply. A check has become an If with a Report and a Return, and a long chain of branches is flat.
void hoistStatements(ir::Module& module, ir::Function& function);

} // namespace stateyard::generate
