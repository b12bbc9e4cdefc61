// Writes parsed code, whose types need not have been checked, as JavaScript or as our own language.
#pragma once

#include "core/language/syntax.h"

#include <functional>

namespace stateyard::exchange::inline common {

constexpr std::string_view randomIntScript =
    "(function (a, b) { return a + Math.floor(Math.random() * (b - a + 1)); })";

// What each engine spells in its own way. The results must bind as tightly as a name or a call.
struct ScriptDialect {
    using Spelling = std::function<std::string(const std::string&)>;

    Spelling name;     // of a variable, `dt` or `eventName`
    Spelling field;    // of the event
    Spelling inState;  // the whole test, given the reference
    Spelling function; // of the host; the arguments follow
    bool hasStrictEquality = true;
};

std::string scriptOf(const language::Expr& expression, const ScriptDialect& words);

// The same, in brackets unless it can stand as an operand without.
std::string operandScriptOf(const language::Expr& expression, const ScriptDialect& words);

// The value that an assignment stores, held within the variable's limits if it has `clamp`.
std::string assignedScriptOf(const language::Statement& assignment, const Declarations& declarations,
                             const ScriptDialect& words);

// The line that `log` makes of its arguments.
std::string loggedScriptOf(const language::Expr& call, const ScriptDialect& words);

std::string scriptOf(const Literal& literal);

// In Stateyard's own language, for what an import has translated.
std::string codeOf(const language::Expr& expression);
std::string codeOf(const language::Block& block);

} // namespace stateyard::exchange::inline common
