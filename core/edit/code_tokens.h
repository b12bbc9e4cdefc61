// What a token of code stands for, judged by the tokens around it, so that code with errors can be renamed too.
#pragma once

#include "core/edit/edit.h"
#include "core/language/lexer.h"

namespace stateyard::edit {

// Gives End outside the code, so that looking around a token needs no care.
const language::Token& tokenAt(const std::vector<language::Token>& tokens, std::size_t position);

// Whether it is a string that is sent, raised, or compared with `eventName`.
bool namesEvent(const std::vector<language::Token>& tokens, std::size_t position);

struct EventFieldKey {
    std::string event;
    bool isShorthand = false; // `{damage}`, which is a variable as well
};
// Nothing unless the token names a field in the `{ }` of raise or send.
std::optional<EventFieldKey> recordKeyAt(const std::vector<language::Token>& tokens, std::size_t position);

// Gives the token's new text, if it is to change. A string is put in quotes again.
using TokenRewriter = std::function<std::optional<std::string>(const std::vector<language::Token>&, std::size_t)>;
std::string rewritten(std::string code, const TokenRewriter& rewriter);
void rewriteCode(Draft& draft, const Place& place, const TokenRewriter& rewriter);

} // namespace stateyard::edit
