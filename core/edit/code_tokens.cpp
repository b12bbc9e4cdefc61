#include "core/edit/code_tokens.h"

#include "core/edit/state_references.h"

namespace stateyard::edit {

using language::Token;

std::optional<std::string>
withValueRenamed(const std::vector<Token>& tokens, std::size_t position,
                 const std::function<std::optional<std::string>(const Token&)>& successorOf) {
    const Token& token = tokens[position];
    const Token& value = token.is(".") ? tokenAt(tokens, position + 1) : token;
    auto name = value.kind == language::TokenKind::End ? std::nullopt : successorOf(value);
    if (!name || *name == value.text || value.kind == language::TokenKind::String)
        return name && !token.is(".") ? name : std::nullopt;
    const bool isPlain = language::isIdentifier(*name);
    if (token.is("."))
        return isPlain ? "." : "";
    if (tokenAt(tokens, position - 1).is("."))
        return isPlain ? *name : "[" + language::stringLiteral(*name) + "]";
    const auto key = recordKeyAt(tokens, position);
    return (isPlain ? *name : language::stringLiteral(*name)) + (key && key->isShorthand ? ": " + token.text : "");
}

std::string rewritten(std::string code, const TokenRewriter& rewriter) {
    const std::vector<Token> tokens = language::tokenize(code);
    // From the last to the first, so that the spans still to come stay right.
    for (std::size_t position = tokens.size(); position-- > 0;) {
        const Token& token = tokens[position];
        if (const auto text = rewriter(tokens, position); text && *text != token.text)
            code.replace(token.span.offset, token.span.length,
                         token.kind == language::TokenKind::String
                             ? language::stringLiteral(*text, code[token.span.offset])
                             : *text);
    }
    return code;
}

void rewriteCode(Draft& draft, const Place& place, const TokenRewriter& rewriter) {
    if (std::string code = rewritten(codeAt(draft.machine(), place), rewriter); code != codeAt(draft.machine(), place))
        editCode(draft, place) = std::move(code);
}

} // namespace stateyard::edit
