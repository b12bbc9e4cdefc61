// Rewrites code token by token, so that code with errors can be renamed too.
#pragma once

#include "core/edit/edit.h"
#include "core/language/token_roles.h"

namespace stateyard::edit {

// Gives the token's new text, if it is to change. A string is put in quotes again.
using TokenRewriter = std::function<std::optional<std::string>(const std::vector<language::Token>&, std::size_t)>;
// For a rewriter. `successorOf` gives the new name of a token that is a value of an enum, which may be written as a
// string or as a key. Where that name cannot follow a dot, `prices.gem` becomes `prices['red gem']`.
std::optional<std::string>
withValueRenamed(const std::vector<language::Token>& tokens, std::size_t position,
                 const std::function<std::optional<std::string>(const language::Token&)>& successorOf);
std::string rewritten(std::string code, const TokenRewriter& rewriter);
void rewriteCode(Draft& draft, const Place& place, const TokenRewriter& rewriter);

} // namespace stateyard::edit
