#include "core/edit/code_tokens.h"

#include "core/edit/state_references.h"

namespace stateyard::edit {
namespace {

using language::Token;

bool isEquality(const Token& token) {
    return token.is("==") || token.is("!=") || token.is("===") || token.is("!==");
}

bool isSent(const std::vector<Token>& tokens, std::size_t position) {
    std::size_t first = position;
    while (tokenAt(tokens, first - 1).is("("))
        --first;
    const Token& call = tokenAt(tokens, first - 1);
    return first != position && (call.isWord("raise") || call.isWord("send"));
}

// The position of the bracket that is still open at the token.
std::optional<std::size_t> enclosingBracket(const std::vector<Token>& tokens, std::size_t position) {
    for (int depth = 0; position-- > 0;) {
        const Token& token = tokens[position];
        depth += token.is(")") || token.is("}") ? 1 : 0;
        if ((token.is("(") || token.is("{")) && depth-- == 0)
            return position;
    }
    return std::nullopt;
}

} // namespace

const Token& tokenAt(const std::vector<Token>& tokens, std::size_t position) {
    static const Token outside;
    return position < tokens.size() ? tokens[position] : outside;
}

bool namesEvent(const std::vector<Token>& tokens, std::size_t position) {
    const bool compared =
        (isEquality(tokenAt(tokens, position - 1)) && tokenAt(tokens, position - 2).isWord("eventName")) ||
        (isEquality(tokenAt(tokens, position + 1)) && tokenAt(tokens, position + 2).isWord("eventName"));
    return tokens[position].kind == language::TokenKind::String && (compared || isSent(tokens, position));
}

std::optional<EventFieldKey> recordKeyAt(const std::vector<Token>& tokens, std::size_t position) {
    const Token& before = tokenAt(tokens, position - 1);
    const Token& after = tokenAt(tokens, position + 1);
    const bool isShorthand = after.is(",") || after.is("}");
    if (!(before.is("{") || before.is(",")) || !(isShorthand || after.is(":")))
        return std::nullopt;
    const auto brace = enclosingBracket(tokens, position);
    if (!brace || !tokens[*brace].is("{") || !tokenAt(tokens, *brace - 1).is(","))
        return std::nullopt;
    std::size_t event = *brace - 2;
    while (tokenAt(tokens, event).is(")"))
        --event;
    return EventFieldKey{tokenAt(tokens, event).text, isShorthand};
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
