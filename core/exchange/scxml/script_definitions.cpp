#include "core/exchange/scxml/script_definitions.h"

#include "core/exchange/scxml/script_reader.h"

namespace stateyard::exchange::scxml {
namespace {

using language::Token;
using language::TokenKind;
using Tokens = std::span<const Token>;

std::string textBetween(std::string_view code, std::size_t start, std::size_t end) {
    return std::string(code.substr(start, end - start));
}

// Each of these takes what it reads off the front of `rest`.
std::optional<Definition> takeFunction(Tokens& rest, std::string_view code) {
    if (rest.size() < 5 || !rest[0].isWord("function"))
        return std::nullopt;
    const std::size_t opening = rest[1].kind == TokenKind::Name ? 2 : 1;
    const std::size_t brace = closingOf(rest, opening) + 1;
    const std::size_t end = closingOf(rest, brace);
    if (!rest[opening].is("(") || end >= rest.size() || !rest[brace].is("{"))
        return std::nullopt;
    Definition function{opening == 2 ? rest[1].text : "", std::vector<std::string>(),
                        textBetween(code, rest[brace].span.offset + 1, rest[end].span.offset)};
    for (std::size_t at = opening + 1; at < brace - 1; at += 2) {
        if (rest[at].kind != TokenKind::Name || !(rest[at + 1].is(",") || rest[at + 1].is(")")))
            return std::nullopt;
        function.parameters->push_back(rest[at].text);
    }
    rest = rest.subspan(end + 1);
    return function;
}

std::optional<Definition> takeVariable(Tokens& rest, std::string_view code) {
    if (rest.size() < 4 || !(rest[0].isWord("var") || rest[0].isWord("let") || rest[0].isWord("const")) ||
        rest[1].kind != TokenKind::Name || !rest[2].is("="))
        return std::nullopt;
    std::size_t last = closingOf(rest, 3);
    while (last + 1 < rest.size() && !rest[last + 1].is(";") && !rest[last + 1].startsLine)
        last = closingOf(rest, last + 1);
    if (last >= rest.size())
        return std::nullopt;
    Definition variable{.name = rest[1].text,
                        .code = textBetween(code, rest[3].span.offset, rest[last].span.offset + rest[last].span.length),
                        .isConstant = rest[0].isWord("const")};
    rest = rest.subspan(last + 1);
    if (auto function = functionIn(variable.code))
        return Definition{variable.name, function->parameters, function->code};
    return variable;
}

} // namespace

std::optional<Definition> functionIn(std::string_view code) {
    const std::vector<Token> tokens = language::tokenize(code);
    Tokens rest = tokens;
    if (!rest.empty() && rest[0].is("(") && closingOf(rest, 0) == rest.size() - 1)
        rest = rest.subspan(1, rest.size() - 2);
    const auto function = takeFunction(rest, code);
    return rest.empty() ? function : std::nullopt;
}

std::optional<std::vector<Definition>> definitionsIn(std::string_view code) {
    const std::vector<Token> tokens = language::tokenize(code);
    std::vector<Definition> all;
    for (Tokens rest = tokens; !rest.empty();) {
        if (rest[0].is(";")) {
            rest = rest.subspan(1);
            continue;
        }
        const auto next = rest[0].isWord("function") ? takeFunction(rest, code) : takeVariable(rest, code);
        if (!next || next->name.empty())
            return std::nullopt;
        all.push_back(*next);
    }
    return all;
}

} // namespace stateyard::exchange::scxml
