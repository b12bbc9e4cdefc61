// Reads the data model's code where it is also Stateyard's. Types are checked later.
#pragma once

#include "core/exchange/scxml/import_context.h"
#include "core/language/lexer.h"
#include "core/support/expected.h"

namespace stateyard::exchange::scxml {

// Each gives the tree, or why the code is foreign.
Expected<language::Expr, std::string> readExpression(const ImportContext& context, std::string_view code,
                                                     const Place& place);
Expected<language::Block, std::string> readStatements(const ImportContext& context, std::string_view code,
                                                      const Place& place);
// In seconds, from an expression that gives a text such as '300ms'.
Expected<language::Expr, std::string> readDelay(const ImportContext& context, std::string_view code,
                                                const Place& place);

// These keep the code as their source.
CodeFragment conditionStep(const ImportContext& context, pugi::xml_node element, const Place& place,
                           const char* attribute = "cond");
CodeFragment delayStep(const ImportContext& context, pugi::xml_node element, const char* attribute, const Place& place);

bool hasComment(std::string_view code);
// The position of the bracket that closes the one at `opening`, or the number of tokens. Any other token closes itself.
std::size_t closingOf(std::span<const language::Token> tokens, std::size_t opening);

language::Expr textLiteral(std::string text);
language::Expr operation(language::ExprKind kind, std::string spelling, std::vector<language::Expr> operands);
// The cause that a message names, without its advice on writing Stateyard's language.
std::string causeIn(const language::CodeMessage& message);

} // namespace stateyard::exchange::scxml
