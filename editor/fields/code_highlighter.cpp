#include "editor/fields/code_highlighter.h"

#include "core/edit/label_syntax.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "editor/base/qt_conversions.h"
#include "editor/style/theme.h"

namespace stateyard {
namespace {

QTextCharFormat colouredFormat(const QColor& colour) {
    QTextCharFormat look;
    look.setForeground(colour);
    return look;
}

} // namespace

void CodeHighlighter::format(std::string_view line, std::string_view part, const QTextCharFormat& look) {
    setFormat(charactersIn({line.data(), part.data()}), charactersIn(part), look);
}

void CodeHighlighter::colourCode(std::string_view line, std::string_view code, const QColor& usual) {
    const Theme& theme = Theme::current();
    format(line, code, colouredFormat(usual));
    for (const Token& token : tokenize(code)) {
        const std::string_view text = code.substr(token.span.offset, token.span.length);
        if (token.kind == TokenKind::String || token.kind == TokenKind::Int || token.kind == TokenKind::Float)
            format(line, text, colouredFormat(theme.active));
        else if (token.kind == TokenKind::Foreign)
            format(line, text, colouredFormat(theme.quietText));
        else if (token.kind == TokenKind::Name &&
                 (isReservedFor(Section::Variables, token.text) ||
                  (findBuiltIn(token.text) != nullptr &&
                   trimmed(code.substr(token.span.offset + text.size())).starts_with('('))))
            format(line, text, colouredFormat(theme.accent));
    }
}

void CodeHighlighter::highlightBlock(const QString& line) {
    const Theme& theme = Theme::current();
    const std::string text = line.toStdString();
    if (syntax_ == Syntax::Plain)
        return;
    // The further lines of a label are more of its action.
    if (syntax_ == Syntax::Code || currentBlock().blockNumber() > 0) {
        colourCode(text, text, syntax_ == Syntax::Code ? theme.text : theme.action);
        return;
    }
    const LabelParts parts = splitLabel(text);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::DemiBold);
    format(text, parts.trigger, bold);
    for (const auto& [code, colour] : {std::pair(parts.delay, theme.text), std::pair(parts.guard, theme.guard),
                                       std::pair(parts.action, theme.action)}) {
        if (code)
            colourCode(text, *code, colour);
    }
}

} // namespace stateyard
