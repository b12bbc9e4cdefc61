// Splits code into tokens. It never fails: what it cannot read becomes an Invalid token.
#pragma once

#include "core/model/problem.h"

namespace stateyard::language {

enum class TokenKind : std::uint8_t { End, Name, Int, Float, String, Symbol, Foreign, Invalid };

struct Token {
    TokenKind kind = TokenKind::End;
    Span span{};
    std::string text{}; // a name, a symbol, the content of a string or of foreign code, or what is wrong
    double number = 0;  // a duration is in seconds
    bool startsLine = false;
    Dialect dialect{};       // of foreign code
    bool isResolved = false; // it stands for several, which named a variable of an object

    bool is(std::string_view symbol) const { return kind == TokenKind::Symbol && text == symbol; }
    bool isWord(std::string_view word) const { return kind == TokenKind::Name && text == word; }
};

class Lexer {
public:
    explicit Lexer(std::string_view code) : code_(code) {}
    // Gives these again.
    explicit Lexer(std::span<const Token> tokens) : given_(tokens) {}

    // Gives End for ever once the code is used up.
    Token next();

private:
    std::string_view rest() const { return code_.substr(at_.offset); }
    void advance(std::size_t bytes);
    void skipBlanks();
    void readNumber(Token& token);
    void readString(Token& token);
    bool readEscape(std::string& text);
    void readForeign(Token& token);
    void readSymbol(Token& token);

    std::string_view code_;
    std::span<const Token> given_;
    Span at_;
};

// All the tokens before End.
std::vector<Token> tokenize(std::string_view code);

// Whether code can use the text as the name of a variable, function or field.
bool isIdentifier(std::string_view text);

// A string literal that stands for the text.
std::string stringLiteral(std::string_view text, char quoteMark = '\'');

// script`a.b()`: code that is kept, and never run.
std::string foreignLiteral(Dialect dialect, std::string_view text);

} // namespace stateyard::language
