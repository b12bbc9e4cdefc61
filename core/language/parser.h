// Turns code into a tree, or says where it stops making sense.
#pragma once

#include "core/language/syntax.h"
#include "core/support/expected.h"

namespace stateyard::language {

Expected<Expr, CodeMessage> parseExpression(std::string_view code);
Expected<Block, CodeMessage> parseBlock(std::string_view code);

} // namespace stateyard::language
