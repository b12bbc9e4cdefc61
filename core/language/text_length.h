// How long a value can be as text.
#pragma once

#include "core/language/syntax.h"
#include "runtime/vm/tables.h"

namespace stateyard::language {

// In bytes, of a checked expression. The tables must have their layout.
std::size_t longestText(const Expr& value, const vm::Tables& tables);
// The same without stored strings and collections, whose length depends on the machine's capacities.
std::size_t longestFixedText(const Expr& value, const vm::Tables& tables);

} // namespace stateyard::language
