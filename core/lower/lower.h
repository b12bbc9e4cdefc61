// Works out what a checked machine does, as the intermediate form. This is the one place that knows the rules of
// docs/meaning.md.
#pragma once

#include "core/ir/ir.h"
#include "core/language/syntax.h"
#include "runtime/vm/tables.h"

#include <variant>

namespace stateyard::lower {

enum class Target : std::uint8_t {
    Tools, // with hooks for a tracer and for the states' callbacks. The designer's code is left for analyses to change
    Runtime, // with those hooks, and made fast for a game
    Source,  // with names for its constants, and a typed interface for the game
};

// A guard, a time, an invariant or a block, with its types checked.
struct DesignersCode {
    CodeSite site;
    const std::variant<language::Expr, language::Block>* tree = nullptr;
};

// Where the tables have a place for a piece of code, they get the number of its function.
ir::Module lowerMachine(vm::Tables& tables, std::span<const DesignersCode> code, Target target);

// A module whose last function is that code.
ir::Module lowerFormula(const vm::Tables& tables, const std::variant<language::Expr, language::Block>& tree);

} // namespace stateyard::lower
