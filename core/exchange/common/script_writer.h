// Writes parsed code, whose types need not have been checked, as JavaScript or as our own language.
#pragma once

#include "core/language/syntax.h"

#include <functional>

namespace stateyard {

constexpr std::string_view randomIntScript =
    "(function (a, b) { return a + Math.floor(Math.random() * (b - a + 1)); })";

// What each engine spells in its own way. The results must bind as tightly as a name or a call.
struct ScriptWords {
    using Spelling = std::function<std::string(const std::string&)>;

    Spelling name;     // of a variable, `dt` or `eventName`
    Spelling field;    // of the event
    Spelling inState;  // the whole test, given the reference
    Spelling function; // of the host; the arguments follow
    bool hasStrictEquality = true;
};

std::string scriptOf(const Expr& expression, const ScriptWords& words);

// The same, in brackets unless it can stand as an operand without.
std::string operandScriptOf(const Expr& expression, const ScriptWords& words);

// The value that an assignment stores, held within the variable's limits if it has `clamp`.
std::string assignedScriptOf(const Statement& assignment, const Declarations& declarations, const ScriptWords& words);

// The line that `log` makes of its arguments.
std::string loggedScriptOf(const Expr& call, const ScriptWords& words);

std::string scriptOf(const Literal& literal);

// In Stateyard's own language, for what an import has translated.
std::string codeOf(const Expr& expression);
std::string codeOf(const Block& block);

} // namespace stateyard
