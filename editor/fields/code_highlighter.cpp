#include "editor/fields/code_highlighter.h"

#include "core/edit/code_tokens.h"
#include "core/edit/label_syntax.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "editor/base/qt_conversions.h"
#include "editor/style/theme.h"

namespace stateyard::fields {
namespace {

QTextCharFormat colouredFormat(const QColor& colour) {
    QTextCharFormat look;
    look.setForeground(colour);
    return look;
}

bool isKeywordOrBuiltIn(const std::vector<language::Token>& tokens, std::size_t position) {
    const std::string& word = tokens[position].text;
    const bool isCalled = language::tokenAt(tokens, position + 1).is("(");
    if (language::tokenAt(tokens, position - 1).is("."))
        return isCalled;
    // Lines are coloured one by one, so the loop around these is not in sight.
    const bool mayJump = word == "break" || word == "continue" || word == "return";
    return language::isReservedFor(Section::Variables, word) || mayJump ||
           language::isWordOfLanguageAt(tokens, position) || (isCalled && language::findBuiltIn(word) != nullptr);
}

} // namespace

void CodeHighlighter::format(std::string_view line, std::string_view part, const QTextCharFormat& look) {
    setFormat(charactersIn({line.data(), part.data()}), charactersIn(part), look);
}

void CodeHighlighter::colourCode(std::string_view line, std::string_view code, const QColor& usual) {
    const style::Theme& theme = style::Theme::current();
    format(line, code, colouredFormat(usual));
    const std::vector<language::Token> tokens = language::tokenize(code);
    for (std::size_t position = 0; position < tokens.size(); ++position) {
        const language::Token& token = tokens[position];
        const std::string_view text = code.substr(token.span.offset, token.span.length);
        if (token.kind == language::TokenKind::String || token.kind == language::TokenKind::Int ||
            token.kind == language::TokenKind::Float)
            format(line, text, colouredFormat(theme.active));
        else if (token.kind == language::TokenKind::Foreign)
            format(line, text, colouredFormat(theme.quietText));
        else if (token.kind == language::TokenKind::Name && isKeywordOrBuiltIn(tokens, position))
            format(line, text, colouredFormat(theme.accent));
    }
}

void CodeHighlighter::highlightBlock(const QString& line) {
    const style::Theme& theme = style::Theme::current();
    const std::string text = line.toStdString();
    if (syntax_ == Syntax::Plain)
        return;
    // The further lines of a label are more of its action.
    if (syntax_ == Syntax::Code || currentBlock().blockNumber() > 0) {
        colourCode(text, text, syntax_ == Syntax::Code ? theme.text : theme.action);
        return;
    }
    const edit::LabelParts parts = edit::splitLabel(text);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::DemiBold);
    format(text, parts.trigger, bold);
    for (const auto& [code, colour] : {std::pair(parts.delay, theme.text), std::pair(parts.weight, theme.text),
                                       std::pair(parts.guard, theme.guard), std::pair(parts.action, theme.action)}) {
        if (code)
            colourCode(text, *code, colour);
    }
}

} // namespace stateyard::fields
