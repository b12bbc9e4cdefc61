// What a token of code stands for, judged by the tokens around it, so that code with errors can be renamed too.
#pragma once

#include "core/language/lexer.h"

namespace stateyard::language {

// Gives End outside the code, so that looking around a token needs no care.
const Token& tokenAt(const std::vector<Token>& tokens, std::size_t position);

// The position of the bracket that is still open at the token.
std::optional<std::size_t> enclosingBracket(const std::vector<Token>& tokens, std::size_t position);
// The name of the function whose first argument begins here, or nothing.
std::string_view callBefore(const std::vector<Token>& tokens, std::size_t position);
// Whether it is a string that is sent, raised, emitted, or compared with `eventName`.
bool namesEvent(const std::vector<Token>& tokens, std::size_t position);

// Whether it is the id of a send, an emit or a cancel. It must be a string.
bool namesCancelId(const std::vector<Token>& tokens, std::size_t position, bool canEmit);

// These are words of the language only where they stand as such: of, break, continue, return and Math.
bool isWordOfLanguageAt(const std::vector<Token>& tokens, std::size_t position);
// Whether it is the `damage` of `event.damage`.
bool namesField(const std::vector<Token>& tokens, std::size_t position);
// Whether it is what a `for (const x of ...)` goes through.
bool isLoopSource(const std::vector<Token>& tokens, std::size_t position);
// The names after `let` and `const`.
std::vector<std::string> localsDeclaredIn(const std::vector<Token>& tokens);

struct EventFieldKey {
    std::string event;        // empty in a table
    bool isShorthand = false; // `{damage}`, which is a variable as well
};
// Nothing unless the token names a field in the `{ }` of raise or send, or a key in that of a table.
std::optional<EventFieldKey> recordKeyAt(const std::vector<Token>& tokens, std::size_t position);

} // namespace stateyard::language
