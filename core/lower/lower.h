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

using CodeTree = std::variant<language::Expr, language::Block>;

// A guard, a time, an invariant or a block, with its types checked.
struct DesignersCode {
    CodeSite site;
    const CodeTree* tree = nullptr;
};

// What generated code can have besides the machine.
struct SourceOptions {
    bool reportsStates = false; // it has the hooks OnEnter and OnExit
    bool hasWideInts = false;   // the game can give an int that needs more than 32 bits
    std::span<const CodeTree> formulas{};
};

// Where the tables have a place for a piece of code, they get the number of its function.
ir::Module lowerMachine(vm::Tables& tables, std::span<const DesignersCode> code, Target target,
                        const SourceOptions& options);

// A module whose last function is that code.
ir::Module lowerFormula(const vm::Tables& tables, const CodeTree& tree);

} // namespace stateyard::lower
