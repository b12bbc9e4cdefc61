// Writes parsed expressions, whose types need not have been checked, as JavaScript or as our own language.
// In JavaScript a list is an array, a set is an array in the order of its enum, and a table is an object.
#pragma once

#include "core/language/syntax.h"

#include <functional>

namespace stateyard::exchange::inline common {

constexpr std::string_view randomIntScript =
    "(function (a, b) { return a + Math.floor(Math.random() * (b - a + 1)); })";

// What each engine spells in its own way. The results must bind as tightly as a name or a call.
struct ScriptDialect {
    using Spelling = std::function<std::string(const std::string&)>;

    Spelling name;     // of a variable, a local, `dt` or `eventName`
    Spelling field;    // of the event
    Spelling inState;  // the whole test, given the reference
    Spelling function; // of the host or of the machine; the arguments follow
    const Declarations* declarations = nullptr;
    bool hasStrictEquality = true;

    // Null if the expression is anything but the name of one.
    const Variable* variableIn(const language::Expr& expression) const;
    const Variable* collectionIn(const language::Expr& expression) const;
};

std::string scriptOf(const language::Expr& expression, const ScriptDialect& words);
// The same, in brackets unless it can stand as an operand without.
std::string operandScriptOf(const language::Expr& expression, const ScriptDialect& words);
// A value, or all the items of a collection, held within the variable's limits if it has `clamp`.
std::string storedScriptOf(const language::Expr& value, const Variable* variable, const ScriptDialect& words);
// The line that `log` makes of its arguments.
std::string loggedScriptOf(const language::Expr& call, const ScriptDialect& words);
std::string scriptOf(const Literal& literal);
// What a variable starts as. A float has a decimal point, so that an import can tell it from an int.
std::string startScriptOf(const Variable& variable, const Declarations& declarations);
// An array of the enum's values.
std::string valuesScriptOf(const std::string& enumeration, const Declarations& declarations);
// Our names may hold letters that JavaScript's do not.
bool isPlainScriptName(std::string_view name);
// An expression that is written just as it is given.
language::Expr verbatim(std::string script);

// In Stateyard's own language, for what an import has translated.
std::string codeOf(const language::Expr& expression);

} // namespace stateyard::exchange::inline common
