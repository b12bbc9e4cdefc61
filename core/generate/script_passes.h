// What GDScript and JavaScript need of the intermediate form, after hoistStatements.
#pragma once

#include "core/ir/ir.h"

namespace stateyard::generate {

// For a language in which a call costs more than a short function does.
void inlineSmallFunctions(ir::Module& module);

// Afterwards no statement is unreachable or without an effect, no local is only written, and a function with a result
// plainly ends in a Return. A Switch over more than `mostCases` values has become a binary search.
void prepareForScript(ir::Module& module, std::uint32_t mostCases);

bool readsLocal(const ir::Function& function, std::uint32_t local);

} // namespace stateyard::generate
