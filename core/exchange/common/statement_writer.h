// Writes parsed statements as JavaScript or as our own language.
#pragma once

#include "core/exchange/common/script_writer.h"

namespace stateyard::exchange::inline common {

// The same words, which also know the locals of this code. One whose name `isTaken`, or is no name in JavaScript,
// gets a name that starts with $.
ScriptDialect withLocals(ScriptDialect words, const language::Block& block, std::span<const Field> parameters,
                         const std::function<bool(const std::string&)>& isTaken);

// Whether the call is one of raise, send, cancel and log, which each engine does in its own way.
bool isEngineCall(const language::Expr& call, const Declarations& declarations);
// Unless the machine has a function of that name.
bool isEmit(const language::Expr& call, const Declarations& declarations);
using EngineCallWriter = std::function<std::string(const language::Expr& call)>;

// Each line has the margin before it and a line end after it.
std::string blockScriptOf(std::span<const language::Statement> block, const ScriptDialect& words,
                          const EngineCallWriter& writeEngineCall, std::size_t margin);
// `function (a, b) { ... }`. The first line has no margin, and the last has no line end.
std::string functionScriptOf(const Function& function, const language::Block& body, const ScriptDialect& words,
                             const EngineCallWriter& writeEngineCall, std::size_t margin);

// In Stateyard's own language, for what an import has translated.
std::string codeOf(const language::Block& block);

} // namespace stateyard::exchange::inline common
