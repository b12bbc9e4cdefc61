// Turns code into a tree, or says where it stops making sense.
#pragma once

#include "core/language/lexer.h"
#include "core/language/syntax.h"
#include "core/support/expected.h"

namespace stateyard::language {

Expected<Expr, CodeMessage> parseExpression(std::string_view code);
// Outside a function, `return` is a name like any other, as it is in machines from before there were functions.
Expected<Block, CodeMessage> parseBlock(std::string_view code, CodePart part = CodePart::None);

Expected<Expr, CodeMessage> parseExpression(const Lexer& tokens);
Expected<Block, CodeMessage> parseBlock(const Lexer& tokens, CodePart part);

} // namespace stateyard::language
