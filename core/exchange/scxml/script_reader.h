// Reads the data model's code where it is also Stateyard's. Types are checked later.
#pragma once

#include "core/exchange/scxml/import_context.h"
#include "core/support/expected.h"

namespace stateyard::scxml {

// Each gives the tree, or why the code is foreign.
Expected<Expr, std::string> readExpression(const ImportContext& context, std::string_view code, const Place& place);
Expected<Block, std::string> readStatements(const ImportContext& context, std::string_view code, const Place& place);
// In seconds, from an expression that gives a text such as '300ms'.
Expected<Expr, std::string> readDelay(const ImportContext& context, std::string_view code, const Place& place);

// These keep the code as their source.
Step conditionStep(const ImportContext& context, pugi::xml_node element, const Place& place);
Step delayStep(const ImportContext& context, pugi::xml_node element, const char* attribute, const Place& place);

Expr textLiteral(std::string text);
Expr operation(ExprKind kind, std::string spelling, std::vector<Expr> operands);
// The cause that a message names, without its advice on writing Stateyard's language.
std::string causeIn(const CodeMessage& message);

} // namespace stateyard::scxml
