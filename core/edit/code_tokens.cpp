#include "core/edit/code_tokens.h"

#include "core/edit/state_references.h"

#include <algorithm>

namespace stateyard::edit {
namespace {

using language::Token;

bool isEquality(const Token& token) {
    return token.is("==") || token.is("!=") || token.is("===") || token.is("!==");
}

bool declaresLocal(const Token& token) {
    return token.isWord("let") || token.isWord("const");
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
        depth += token.is(")") || token.is("}") || token.is("]") ? 1 : 0;
        if ((token.is("(") || token.is("{") || token.is("[")) && depth-- == 0)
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

bool isWordOfLanguageAt(const std::vector<Token>& tokens, std::size_t position) {
    const Token& word = tokens[position];
    const Token& next = tokenAt(tokens, position + 1);
    if (word.isWord("of"))
        return declaresLocal(tokenAt(tokens, position - 2));
    if (word.isWord("Math"))
        return next.is(".");
    const Token& before = tokenAt(tokens, position - 1);
    const bool startsStatement = before.kind != language::TokenKind::Symbol || before.is(";") || before.is("{") ||
                                 before.is("}") || before.is(")") || before.is("]") || before.is("++") ||
                                 before.is("--");
    const bool endsStatement =
        next.kind == language::TokenKind::End || next.startsLine || next.is(";") || next.is("}") || next.isWord("else");
    if (word.isWord("break") || word.isWord("continue"))
        return startsStatement && endsStatement &&
               std::ranges::any_of(tokens, [](const Token& one) { return one.isWord("for"); });
    return word.isWord("return") && startsStatement && tokens.size() > 1 &&
           (endsStatement || next.kind != language::TokenKind::Symbol || next.is("(") || next.is("-") || next.is("!"));
}

bool namesField(const std::vector<Token>& tokens, std::size_t position) {
    return tokenAt(tokens, position - 1).is(".") && tokenAt(tokens, position - 2).isWord("event");
}

bool isLoopSource(const std::vector<Token>& tokens, std::size_t position) {
    return tokenAt(tokens, position - 1).isWord("of") && isWordOfLanguageAt(tokens, position - 1);
}

std::vector<std::string> localsDeclaredIn(const std::vector<Token>& tokens) {
    std::vector<std::string> names;
    for (std::size_t position = 1; position < tokens.size(); ++position) {
        if (declaresLocal(tokens[position - 1]) && tokens[position].kind == language::TokenKind::Name)
            names.push_back(tokens[position].text);
    }
    return names;
}

std::optional<EventFieldKey> recordKeyAt(const std::vector<Token>& tokens, std::size_t position) {
    const Token& before = tokenAt(tokens, position - 1);
    const Token& after = tokenAt(tokens, position + 1);
    const bool isShorthand = after.is(",") || after.is("}");
    if (!(before.is("{") || before.is(",")) || !(isShorthand || after.is(":")))
        return std::nullopt;
    const auto brace = enclosingBracket(tokens, position);
    if (!brace || !tokens[*brace].is("{"))
        return std::nullopt;
    if (const Token& lead = tokenAt(tokens, *brace - 1); !lead.is(","))
        return !isShorthand || lead.is("=") || isEquality(lead) ? std::optional(EventFieldKey{{}, isShorthand})
                                                                : std::nullopt;
    std::size_t event = *brace - 2;
    while (tokenAt(tokens, event).is(")"))
        --event;
    return EventFieldKey{tokenAt(tokens, event).text, isShorthand};
}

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
