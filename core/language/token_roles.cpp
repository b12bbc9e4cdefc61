#include "core/language/token_roles.h"

#include <algorithm>

namespace stateyard::language {
namespace {

bool isEquality(const Token& token) {
    return token.is("==") || token.is("!=") || token.is("===") || token.is("!==");
}

bool declaresLocal(const Token& token) {
    return token.isWord("let") || token.isWord("const");
}

} // namespace

const Token& tokenAt(const std::vector<Token>& tokens, std::size_t position) {
    static const Token outside;
    return position < tokens.size() ? tokens[position] : outside;
}

std::optional<std::size_t> enclosingBracket(const std::vector<Token>& tokens, std::size_t position) {
    for (int depth = 0; position-- > 0;) {
        const Token& token = tokens[position];
        depth += token.is(")") || token.is("}") || token.is("]") ? 1 : 0;
        if ((token.is("(") || token.is("{") || token.is("[")) && depth-- == 0)
            return position;
    }
    return std::nullopt;
}

std::string_view callBefore(const std::vector<Token>& tokens, std::size_t position) {
    std::size_t first = position;
    while (tokenAt(tokens, first - 1).is("("))
        --first;
    const Token& call = tokenAt(tokens, first - 1);
    return first != position && call.kind == TokenKind::Name ? std::string_view(call.text) : std::string_view();
}

bool namesEvent(const std::vector<Token>& tokens, std::size_t position) {
    const bool compared =
        (isEquality(tokenAt(tokens, position - 1)) && tokenAt(tokens, position - 2).isWord("eventName")) ||
        (isEquality(tokenAt(tokens, position + 1)) && tokenAt(tokens, position + 2).isWord("eventName"));
    const std::string_view call = callBefore(tokens, position);
    return tokens[position].kind == TokenKind::String &&
           (compared || call == "raise" || call == "send" || call == "emit");
}

bool namesCancelId(const std::vector<Token>& tokens, std::size_t position, bool canEmit) {
    if (callBefore(tokens, position) == "cancel")
        return true;
    std::size_t after = position + 1;
    while (tokenAt(tokens, position - 1).is("(") && tokenAt(tokens, after).is(")")) {
        --position;
        ++after;
    }
    if (!tokenAt(tokens, position - 1).is(",") || !(tokenAt(tokens, after).is(")") || tokenAt(tokens, after).is(",")))
        return false;
    const auto bracket = enclosingBracket(tokens, position);
    const std::string_view call = bracket ? callBefore(tokens, *bracket + 1) : "";
    return call == "send" || (call == "emit" && canEmit);
}

bool isWordOfLanguageAt(const std::vector<Token>& tokens, std::size_t position) {
    const Token& word = tokens[position];
    const Token& next = tokenAt(tokens, position + 1);
    if (word.isWord("of"))
        return declaresLocal(tokenAt(tokens, position - 2));
    if (word.isWord("Math"))
        return next.is(".");
    const Token& before = tokenAt(tokens, position - 1);
    const bool startsStatement = before.kind != TokenKind::Symbol || before.is(";") || before.is("{") ||
                                 before.is("}") || before.is(")") || before.is("]") || before.is("++") ||
                                 before.is("--");
    const bool endsStatement =
        next.kind == TokenKind::End || next.startsLine || next.is(";") || next.is("}") || next.isWord("else");
    if (word.isWord("break") || word.isWord("continue"))
        return startsStatement && endsStatement &&
               std::ranges::any_of(tokens, [](const Token& one) { return one.isWord("for"); });
    return word.isWord("return") && startsStatement && tokens.size() > 1 &&
           (endsStatement || next.kind != TokenKind::Symbol || next.is("(") || next.is("-") || next.is("!"));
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
        if (declaresLocal(tokens[position - 1]) && tokens[position].kind == TokenKind::Name)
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

} // namespace stateyard::language
