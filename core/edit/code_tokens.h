// What a token of code stands for, judged by the tokens around it, so that code with errors can be renamed too.
#pragma once

#include "core/edit/edit.h"
#include "core/language/lexer.h"

namespace stateyard::edit {

// Gives End outside the code, so that looking around a token needs no care.
const language::Token& tokenAt(const std::vector<language::Token>& tokens, std::size_t position);

// Whether it is a string that is sent, raised, or compared with `eventName`.
bool namesEvent(const std::vector<language::Token>& tokens, std::size_t position);

// These are words of the language only where they stand as such: of, break, continue, return and Math.
bool isWordOfLanguageAt(const std::vector<language::Token>& tokens, std::size_t position);
// Whether it is the `damage` of `event.damage`.
bool namesField(const std::vector<language::Token>& tokens, std::size_t position);
// Whether it is what a `for (const x of ...)` goes through.
bool isLoopSource(const std::vector<language::Token>& tokens, std::size_t position);
// The names after `let` and `const`.
std::vector<std::string> localsDeclaredIn(const std::vector<language::Token>& tokens);

struct EventFieldKey {
    std::string event;        // empty in a table
    bool isShorthand = false; // `{damage}`, which is a variable as well
};
// Nothing unless the token names a field in the `{ }` of raise or send, or a key in that of a table.
std::optional<EventFieldKey> recordKeyAt(const std::vector<language::Token>& tokens, std::size_t position);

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
