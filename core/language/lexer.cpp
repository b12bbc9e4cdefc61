#include "core/language/lexer.h"

#include "core/json/json.h"
#include "core/support/text.h"

#include <fast_float/fast_float.h>

#include <array>
#include <cmath>
#include <utility>

namespace stateyard::language {
namespace {

// Longer symbols come first.
constexpr auto symbols = std::to_array<std::string_view>(
    {"===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "+", "-", "*",
     "/",   "%",   "<",  ">",  "=",  "!",  "?",  ":",  ";",  ",",  ".",  "(",  ")",  "{",  "}",  "[", "]"});

// Tokens and trees take a hundred times the room of their text.
constexpr std::size_t maxCodeBytes = std::size_t{1} << 20U;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

// Spaces, punctuation and signs such as × and ≤, less the joiners that some scripts spell with.
bool startsWithSign(std::string_view text) {
    // Each from the first up to the second. UTF-8 sorts as its characters do.
    constexpr auto ranges = std::to_array<std::pair<std::string_view, std::string_view>>({{"\u0080", "ª"},
                                                                                          {"«", "µ"},
                                                                                          {"¶", "·"},
                                                                                          {"¸", "º"},
                                                                                          {"»", "À"},
                                                                                          {"×", "Ø"},
                                                                                          {"÷", "ø"},
                                                                                          {"\u2000", "\u200C"},
                                                                                          {"\u200E", "\u2100"},
                                                                                          {"\u2150", "\u2C00"},
                                                                                          {"\u3000", "\u3005"},
                                                                                          {"\u3008", "\u3021"},
                                                                                          {"\uFEFF", "\uFF10"},
                                                                                          {"\uFF1A", "\uFF21"},
                                                                                          {"\uFF5B", "\uFF66"}});
    return std::ranges::any_of(ranges, [=](auto range) { return range.first <= text && text < range.second; });
}

// Letters of any script count.
std::size_t wordLength(std::string_view text) {
    std::size_t length = 0;
    for (; length < text.size(); ++length) {
        const char c = text[length];
        const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                              (static_cast<unsigned char>(c) >= 0x80 && !startsWithSign(text.substr(length)));
        if (!isLetter && !isDigit(c) && c != '_' && c != '$')
            break;
    }
    return length;
}

bool beginsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

std::string whyUnexpected(const std::string& character) {
    constexpr auto meant = std::to_array<std::pair<std::string_view, std::string_view>>({{"&", "&&"},
                                                                                         {"|", "||"},
                                                                                         {"≤", "<="},
                                                                                         {"≥", ">="},
                                                                                         {"≠", "!="},
                                                                                         {"×", "*"},
                                                                                         {"÷", "/"},
                                                                                         {"−", "-"},
                                                                                         {"–", "-"}});
    if (character == "\u200B" || character == "\uFEFF")
        return "there is an invisible character here; type the line again";
    const auto* const found = std::ranges::find(meant, character, [](const auto& one) { return one.first; });
    return "unexpected " + quote(character) +
           (found != meant.end() ? "; did you mean " + quote(found->second) + "?" : "");
}

void invalidate(Token& token, std::string why) {
    token.kind = TokenKind::Invalid;
    token.text = std::move(why);
}

} // namespace

void Lexer::advance(std::size_t bytes) {
    for (const char c : rest().substr(0, bytes)) {
        ++at_.offset;
        if (c == '\n') {
            ++at_.line;
            at_.column = 1;
        } else if (beginsCharacter(c)) {
            ++at_.column;
        }
    }
}

void Lexer::skipBlanks() {
    while (!rest().empty()) {
        const std::string_view text = rest();
        if (text[0] == ' ' || text[0] == '\t' || text[0] == '\r' || text[0] == '\n')
            advance(1);
        else if (text.starts_with(noBreakSpace))
            advance(noBreakSpace.size());
        else if (text.starts_with("//"))
            advance(text.find('\n'));
        else if (text.starts_with("/*") && text.find("*/", 2) != std::string_view::npos)
            advance(text.find("*/", 2) + 2);
        else
            return;
    }
}

Token Lexer::next() {
    if (code_.empty() && given_.empty())
        return {.span = at_};
    if (!given_.empty()) {
        const Span last = given_.front().span;
        at_ = {last.offset + last.length, 0, last.line, last.column + last.length};
        return std::exchange(given_, given_.subspan(1)).front();
    }
    const std::uint32_t lineBefore = at_.line;
    skipBlanks();
    Token token{.span = at_, .startsLine = at_.line > lineBefore};
    const std::string_view text = rest();
    if (text.empty())
        return token;
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
        readNumber(token);
    } else if (text[0] == '\'' || text[0] == '"') {
        readString(token);
    } else if (const std::size_t length = wordLength(text); length > 0) {
        token.kind = TokenKind::Name;
        token.text = text.substr(0, length);
        advance(length);
        readForeign(token);
    } else {
        readSymbol(token);
    }
    if (at_.offset > maxCodeBytes) {
        invalidate(token, "this is too long: a piece of code can have 1 MB");
        at_.offset = static_cast<std::uint32_t>(code_.size());
    }
    token.span.length = at_.offset - token.span.offset;
    return token;
}

void Lexer::readNumber(Token& token) {
    const std::string_view text = rest();
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), token.number);
    const std::string_view digits(text.data(), end);
    const std::string_view unit = text.substr(digits.size(), wordLength(text.substr(digits.size())));
    advance(digits.size() + unit.size());
    token.text = text.substr(0, digits.size() + unit.size());
    token.kind = unit.empty() && std::ranges::all_of(digits, isDigit) ? TokenKind::Int : TokenKind::Float;
    const bool isTooSmall = token.number == 0 && digits.find_first_of("123456789") < digits.find_first_of("eE");
    if (error != std::errc() || std::isinf(token.number) || isTooSmall)
        invalidate(token, "the number " + quote(digits) + " is out of range");
    else if (unit == "ms")
        token.number /= 1000;
    else if (!unit.empty() && unit != "s" && unit != "f")
        invalidate(token, "unknown unit " + quote(unit) + "; a time is written like 3s or 250ms");
}

void Lexer::readString(Token& token) {
    const char closer = rest()[0];
    token.kind = TokenKind::String;
    advance(1);
    while (!rest().empty() && rest()[0] != '\n') {
        const char c = rest()[0];
        advance(1);
        if (c == closer)
            return;
        if (c != '\\') {
            token.text += c;
        } else if (!readEscape(token.text)) {
            invalidate(token, R"(unknown escape; write \\ for a backslash)");
            return;
        }
    }
    invalidate(token, std::string("this string has no closing ") + closer);
}

bool Lexer::readEscape(std::string& text) {
    if (rest().starts_with('\'')) {
        text += '\'';
        advance(1);
        return true;
    }
    // The rest are JSON's: one letter, \uXXXX, or two of those for a character beyond 16 bits.
    for (const std::size_t length : {1, 5, 11}) {
        if (const auto decoded = json::parseJson("\"\\" + std::string(rest().substr(0, length)) + "\"")) {
            text += decoded->text;
            advance(length);
            return true;
        }
    }
    return false;
}

// After a name. Foreign code has backslashes of its own, so its only escape is a doubled backtick.
void Lexer::readForeign(Token& token) {
    const auto* const tag = std::ranges::find(dialectNames, token.text);
    if (!rest().starts_with('`') || tag == dialectNames.end())
        return;
    token.kind = TokenKind::Foreign;
    token.dialect = static_cast<Dialect>(tag - dialectNames.begin());
    token.text.clear();
    while (true) {
        const std::size_t close = rest().find('`', 1);
        if (close == std::string_view::npos) {
            invalidate(token, "this foreign code has no closing `");
            advance(rest().size());
            return;
        }
        token.text += rest().substr(1, close - 1);
        advance(close + 1);
        if (!rest().starts_with('`'))
            return;
        token.text += '`';
    }
}

void Lexer::readSymbol(Token& token) {
    const std::string_view text = rest();
    const auto* const symbol =
        std::ranges::find_if(symbols, [text](std::string_view known) { return text.starts_with(known); });
    if (text.starts_with("/*")) {
        invalidate(token, "this comment has no closing */");
        advance(text.size());
    } else if (symbol != symbols.end()) {
        token.kind = TokenKind::Symbol;
        token.text = *symbol;
        advance(symbol->size());
    } else if (startsWithCurlyQuote(text)) {
        invalidate(token, "curly quotes do not make a string; type ' instead");
        advance(3);
    } else {
        const auto next = std::ranges::find_if(text.substr(1), beginsCharacter);
        const std::string character(text.begin(), next);
        invalidate(token, character == "`"
                              ? "unexpected '`'; to put a value in a text, write it like 'You have ' + coins"
                              : whyUnexpected(character));
        advance(character.size());
    }
}

std::vector<Token> tokenize(std::string_view code) {
    std::vector<Token> tokens;
    Lexer lexer(code);
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next())
        tokens.push_back(std::move(token));
    return tokens;
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && wordLength(text) == text.size();
}

std::string foreignLiteral(Dialect dialect, std::string_view text) {
    std::string literal = std::string(dialectNames[indexOf(dialect)]) + '`';
    for (const char c : text)
        literal.append(c == '`' ? 2 : 1, c);
    return literal + '`';
}

std::string stringLiteral(std::string_view text, char quoteMark) {
    std::string literal(1, quoteMark);
    for (const char c : text) {
        if (c == '\n' || c == '\r')
            literal += c == '\n' ? "\\n" : "\\r";
        else if (c == quoteMark || c == '\\')
            literal += {'\\', c};
        else
            literal += c;
    }
    return literal + quoteMark;
}

} // namespace stateyard::language
