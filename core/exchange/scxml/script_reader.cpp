#include "core/exchange/scxml/script_reader.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/scxml/constants.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "core/language/parser.h"
#include "core/support/text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <cmath>
#include <span>

namespace stateyard::exchange::scxml {
namespace {

using language::Expr;
using language::ExprKind;
using language::Token;
using language::TokenKind;

constexpr std::string_view beyondTheLanguage = "not supported by Stateyard's language";

using Tokens = std::span<const Token>;

// How many tokens the phrase takes at the start of `tokens`; 0 if it is not there.
std::size_t lengthOf(Tokens phrase, Tokens tokens) {
    const auto alike = [](const Token& a, const Token& b) { return a.kind == b.kind && a.text == b.text; };
    return tokens.size() >= phrase.size() && std::ranges::equal(phrase, tokens.first(phrase.size()), alike)
               ? phrase.size()
               : 0;
}

struct Rewrite {
    std::size_t tokens = 0; // 0 if the code is foreign
    std::string text{};
};

class Rewriter {
public:
    Rewriter(const ImportContext& context, const Place& place) : context_(context), place_(place) {}

    std::optional<std::string> rewrite(std::string_view code) const {
        const std::vector<Token> tokens = language::tokenize(code);
        std::string text;
        for (Tokens rest = tokens; !rest.empty();) {
            const Rewrite next =
                isKey(tokens, tokens.size() - rest.size()) ? Rewrite{1, rest[0].text} : rewriteFirst(rest, code);
            if (next.tokens == 0)
                return std::nullopt;
            text += (rest[0].startsLine ? '\n' : ' ') + next.text;
            rest = rest.subspan(next.tokens);
        }
        return text;
    }

private:
    // Of an object. It stays as it is, since it names no variable.
    static bool isKey(Tokens tokens, std::size_t position) {
        if (position == 0 || tokens[position].kind != TokenKind::Name)
            return false;
        const Token& before = tokens[position - 1];
        return before.is(".") ||
               ((before.is("{") || before.is(",")) && position + 1 < tokens.size() && tokens[position + 1].is(":"));
    }

    Rewrite rewriteFirst(Tokens tokens, std::string_view code) const {
        if (const Rewrite known = context_.isEcmaScript ? rewritePhrase(tokens) : Rewrite{}; known.tokens > 0)
            return known;
        const Token& token = tokens[0];
        const std::string written(code.substr(token.span.offset, token.span.length));
        const bool isCalled = tokens.size() > 1 && tokens[1].is("(");
        switch (token.kind) {
        case TokenKind::Name:
            return {1,
                    context_.nameMapping.originalValue(token.text, isCalled ? Section::Functions : Section::Variables)};
        case TokenKind::String: return {1, written};
        case TokenKind::Int:
        case TokenKind::Float: return rewriteNumber(token);
        case TokenKind::Symbol: return {1, written};
        default: return {};
        }
    }

    static Rewrite rewriteNumber(const Token& token) {
        const bool isOctal = token.text.size() > 1 && token.text[0] == '0' && token.text[1] != '.';
        if (isOctal || token.text.ends_with('s'))
            return {};
        const bool isTooLarge = token.kind == TokenKind::Int && token.number > std::numeric_limits<std::int32_t>::max();
        return {1, isTooLarge ? token.text + ".0" : token.text};
    }

    Rewrite rewritePhrase(Tokens tokens) const {
        static const std::vector<std::pair<std::vector<Token>, std::string>> phrases = [] {
            const std::string_view lerp = language::findBuiltIn("lerp")->script;
            std::vector<std::pair<std::vector<Token>, std::string>> all{
                {language::tokenize(dtOrZero), "dt"},
                {language::tokenize(randomIntScript), "randomInt"},
                {language::tokenize(eventNameOrNothing), "eventName"},
                {language::tokenize("var"), "let"},
                {language::tokenize(lerp.substr(0, lerp.rfind('('))), "Math.lerp"},
                {language::tokenize("_event.name"), "eventName"}};
            for (const std::string name : {"min", "max", "abs", "floor", "round", "pow", "random"})
                all.emplace_back(language::tokenize("Math." + name), name);
            return all;
        }();
        for (const auto& [phrase, text] : phrases) {
            if (const std::size_t length = lengthOf(phrase, tokens))
                return {length, text};
        }
        if (tokens[0].isWord("_name"))
            return {1, language::stringLiteral(attributeOf(context_.document.root(), "name"))};
        static const std::vector<Token> data = language::tokenize("_event.data.");
        const std::size_t length = lengthOf(data, tokens);
        if (length == 0 || tokens.size() == length || tokens[length].kind != TokenKind::Name)
            return {};
        const std::string& field = tokens[length].text;
        if (field == "dt" && place_.part == CodePart::Update)
            return {length + 1, field};
        return {length + 1, "event." + context_.nameMapping.fields.original(field)};
    }

    const ImportContext& context_;
    const Place& place_;
};

// What Lua, Python, JEXL and the like take in the same sense as Stateyard, if they take it at all.
bool meansTheSameEverywhere(const Expr& node) {
    return node.kind != ExprKind::List && node.kind != ExprKind::Record && node.kind != ExprKind::Index &&
           node.kind != ExprKind::Member && node.kind != ExprKind::Method && node.kind != ExprKind::Divide &&
           node.kind != ExprKind::Remainder && node.kind != ExprKind::Conditional &&
           (node.kind != ExprKind::Call || node.text == "In");
}

template <typename Tree, typename Parse>
Expected<Tree, std::string> read(const ImportContext& context, std::string_view code, const Place& place,
                                 const Parse& parse) {
    const auto rewritten = Rewriter(context, place).rewrite(code);
    auto tree = parse(rewritten.value_or("("));
    if (!tree)
        return std::string(beyondTheLanguage);
    std::string whyNot;
    const StateHandle scope = scopeOf(context.machine, place.element);
    forEachNode(*tree, [&](Expr& node) {
        if (!context.isEcmaScript && !meansTheSameEverywhere(node))
            whyNot = "the data model is not ECMAScript";
        if ((node.kind == ExprKind::Name && node.text.starts_with("_event")) ||
            (node.kind == ExprKind::Field && place.part == CodePart::Function))
            whyNot = beyondTheLanguage;
        if (node.kind != ExprKind::Call || node.text != "In" || node.operands.size() != 1 ||
            node.operands[0].kind != ExprKind::StringLiteral)
            return;
        std::string& id = node.operands[0].text;
        if (const auto state = context.stateWithId(id, scope))
            id = context.names->spell(*state, scope);
        else
            whyNot = "no state has the id " + quote(id);
    });
    if (!whyNot.empty())
        return whyNot;
    return std::move(*tree);
}

std::string_view withoutOuterBraces(std::string_view code) {
    const std::vector<Token> tokens = language::tokenize(code);
    if (tokens.empty() || !tokens[0].is("{") || closingOf(tokens, 0) != tokens.size() - 1)
        return code;
    return code.substr(tokens[0].span.offset + 1, tokens.back().span.offset - tokens[0].span.offset - 1);
}

Expected<Expr, std::string> readDuration(std::string_view text) {
    constexpr auto units = std::to_array<std::pair<std::string_view, double>>(
        {{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
    text = trimmed(text);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    const std::string unit = lowerCased(std::string_view(end, text.data() + text.size()));
    const auto* const found = std::ranges::find(units, unit, [](const auto& one) { return one.first; });
    if (error != std::errc() || found == units.end() || !std::isfinite(number * found->second) || number < 0)
        return quote(text) + " is not a time such as 3s or 250ms";
    // With fewer digits than a float has, so that 0.07h is not 252.00000000000003s.
    const double seconds = number * found->second;
    const std::string spelt = found->second > 1 ? fmt::format("{:.15g}s", seconds) : fmt::format("{}{}", number, unit);
    return Expr{.kind = ExprKind::FloatLiteral, .text = spelt, .number = seconds};
}

bool isCall(const Expr& node, std::string_view name, std::size_t arguments) {
    return isCallOf(node, name) && node.operands.size() == arguments;
}

bool isWhole(const Expr& node, double number) {
    return node.kind == ExprKind::IntLiteral && node.number == number;
}

Expr secondsIn(const Expr& milliseconds) {
    // An export writes max(0, round(seconds * 1000)).
    if (isCall(milliseconds, "max", 2) && isWhole(milliseconds.operands[0], 0) &&
        isCall(milliseconds.operands[1], "round", 1)) {
        const Expr& product = milliseconds.operands[1].operands[0];
        if (product.kind == ExprKind::Multiply && isWhole(product.operands[1], 1000))
            return product.operands[0];
    }
    return operation(ExprKind::Divide, "/",
                     {milliseconds, {.kind = ExprKind::IntLiteral, .text = "1000", .number = 1000}});
}

CodeFragment expressionStep(const ImportContext& context, pugi::xml_node element, std::string code,
                            Expected<Expr, std::string> read) {
    CodeFragment step{.source = {Dialect::Script, "", std::move(code)},
                      .line = context.document.lineOf(element),
                      .isExpression = true};
    if (read)
        step.translation = std::move(*read);
    else
        step.whyForeign = read.error();
    return step;
}

} // namespace

Expected<Expr, std::string> readExpression(const ImportContext& context, std::string_view code, const Place& place) {
    return read<Expr>(context, code, place, [](std::string_view text) { return language::parseExpression(text); });
}

Expected<language::Block, std::string> readStatements(const ImportContext& context, std::string_view code,
                                                      const Place& place) {
    if (!context.isEcmaScript)
        return std::string("the data model is not ECMAScript");
    auto block = read<language::Block>(context, withoutOuterBraces(code), place,
                                       [&](std::string_view text) { return language::parseBlock(text, place.part); });
    if (block && hasComment(code))
        return std::string("a translation would lose its comments");
    return block;
}

Expected<Expr, std::string> readDelay(const ImportContext& context, std::string_view code, const Place& place) {
    auto text = readExpression(context, code, place);
    if (!text)
        return text;
    if (text->kind == ExprKind::StringLiteral)
        return readDuration(text->text);
    if (text->kind == ExprKind::Add && text->operands[1].kind == ExprKind::StringLiteral) {
        if (text->operands[1].text == "s")
            return text->operands[0];
        if (text->operands[1].text == "ms")
            return secondsIn(text->operands[0]);
    }
    return std::string("the delay is a computed text");
}

CodeFragment conditionStep(const ImportContext& context, pugi::xml_node element, const Place& place,
                           const char* attribute) {
    const std::string code = attributeOf(element, attribute);
    return expressionStep(context, element, code, readExpression(context, code, place));
}

CodeFragment delayStep(const ImportContext& context, pugi::xml_node element, const char* attribute,
                       const Place& place) {
    const std::string code = attributeOf(element, attribute);
    return expressionStep(context, element, code, readDelay(context, code, place));
}

bool hasComment(std::string_view code) {
    std::size_t end = 0;
    for (const Token& token : language::tokenize(code)) {
        if (!trimmed(code.substr(end, token.span.offset - end)).empty())
            return true;
        end = token.span.offset + token.span.length;
    }
    return !trimmed(code.substr(end)).empty();
}

std::size_t closingOf(std::span<const Token> tokens, std::size_t opening) {
    int depth = 0;
    for (std::size_t position = opening; position < tokens.size(); ++position) {
        const Token& token = tokens[position];
        depth += static_cast<int>(token.is("(") || token.is("[") || token.is("{")) -
                 static_cast<int>(token.is(")") || token.is("]") || token.is("}"));
        if (depth == 0)
            return position;
    }
    return tokens.size();
}

Expr textLiteral(std::string text) {
    return {.kind = ExprKind::StringLiteral, .text = std::move(text)};
}

Expr operation(ExprKind kind, std::string spelling, std::vector<Expr> operands) {
    return {.kind = kind, .text = std::move(spelling), .operands = std::move(operands)};
}

std::string causeIn(const language::CodeMessage& message) {
    return message.text.substr(0, message.text.find("; "));
}

} // namespace stateyard::exchange::scxml
