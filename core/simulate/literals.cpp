#include "core/simulate/literals.h"

#include "core/language/lexer.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "runtime/vm/unicode.h"

#include <charconv>
#include <cmath>

namespace stateyard::simulate {

std::optional<double> parseNumber(std::string_view text) {
    const std::vector<language::Token> tokens = language::tokenize(text);
    const bool hasSign = tokens.size() == 2 && (tokens[0].is("-") || tokens[0].is("+"));
    if (tokens.size() != (hasSign ? 2U : 1U) ||
        (tokens.back().kind != language::TokenKind::Int && tokens.back().kind != language::TokenKind::Float))
        return std::nullopt;
    // The lexer skips comments, which would make 1 of 1//2.
    if (text.find('/') != std::string_view::npos)
        return std::nullopt;
    return tokens[0].is("-") ? 0 - tokens.back().number : tokens.back().number;
}

Expected<std::uint64_t, std::string> parseSeed(std::string_view text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error == std::errc::result_out_of_range)
        return "the seed " + quote(text) + " does not fit in 64 bits";
    if (error != std::errc() || end != text.data() + text.size())
        return "the seed must be a whole number from 0 up, not " + quote(text);
    return seed;
}

Expected<Literal, std::string> parseLiteral(const vm::Tables& tables, const vm::Cell& cell, std::string_view text) {
    const auto refuse = [&](std::string_view wanted) {
        return quote(cell.name) + " needs " + std::string(wanted) + ", not " + quote(text);
    };
    const auto number = parseNumber(text);
    switch (cell.type.kind) {
    case TypeKind::Bool:
        if (const std::string word = lowerCased(text); word == "true" || word == "false")
            return Literal(word == "true");
        return refuse("true or false");
    case TypeKind::Int:
        if (number && valueOf(*number).kind() == TypeKind::Int)
            return Literal(*number);
        return refuse("a whole number that fits in 32 bits");
    case TypeKind::Float:
        if (number)
            return Literal(*number);
        return refuse("a number such as 1.5");
    case TypeKind::String: return Literal(std::string(text));
    case TypeKind::Enum: break;
    }
    const vm::Enumeration& enumeration = tables.enumerations[cell.type.enumeration];
    if (const auto found = vm::findByName(enumeration.values, text); found != enumeration.values.end())
        return Literal(*found);
    return quote(text) + " is not a value of " + enumeration.name + suggestOrList(text, namesOf(enumeration.values));
}

const std::vector<vm::Cell>& declaredFields(const Program& program, std::string_view event) {
    return vm::tablesOf(program).events[indexOf(program.nearestEvent(event))].fields;
}

Literal defaultValueOf(const vm::Tables& tables, const vm::Cell& cell) {
    switch (cell.type.kind) {
    case TypeKind::Bool: return false;
    case TypeKind::String: return std::string();
    case TypeKind::Enum: return tables.enumerations[cell.type.enumeration].values.front();
    default: return std::clamp(0.0, cell.min, cell.max);
    }
}

std::vector<std::string> valuesOf(const vm::Tables& tables, const vm::Cell& cell) {
    if (cell.type.kind == TypeKind::Bool)
        return {"false", "true"};
    return cell.type.kind == TypeKind::Enum ? tables.enumerations[cell.type.enumeration].values
                                            : std::vector<std::string>();
}

std::string asCode(Value value) {
    if (value.kind() == TypeKind::String || value.kind() == TypeKind::Enum)
        return language::stringLiteral(value.asText());
    const std::string text = toText(value);
    const bool tooLargeForInt = std::abs(value.asFloat()) > std::numeric_limits<std::int32_t>::max();
    return tooLargeForInt && value.kind() == TypeKind::Float && text.find_first_of(".e") == std::string::npos
               ? text + ".0"
               : text;
}

std::string scenarioText(Value value) {
    const std::string text = toText(value);
    const bool plain = !text.empty() && text.find_first_of(" \t\r\n\"'=#\\") == std::string::npos &&
                       text.find(noBreakSpace) == std::string::npos && !startsWithCurlyQuote(text);
    return plain ? text : language::stringLiteral(text, '"');
}

std::string scenarioText(std::chrono::nanoseconds time) {
    const auto count = static_cast<double>(time.count());
    return time < std::chrono::seconds(1) && count > 0 ? toText(count / 1e6) + "ms" : toText(count / 1e9) + "s";
}

} // namespace stateyard::simulate
