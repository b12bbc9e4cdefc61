#include "editor/typing/code_colours.h"

#include "core/edit/label_syntax.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "editor/style/qt_text.h"
#include "editor/style/theme.h"

namespace stateyard {
namespace {

QTextCharFormat inked(const QColor& colour) {
    QTextCharFormat look;
    look.setForeground(colour);
    return look;
}

} // namespace

void CodeColours::format(std::string_view line, std::string_view part, const QTextCharFormat& look) {
    setFormat(charactersIn({line.data(), part.data()}), charactersIn(part), look);
}

void CodeColours::colourCode(std::string_view line, std::string_view code, const QColor& usual) {
    const Theme& theme = Theme::current();
    format(line, code, inked(usual));
    for (const Token& token : tokenize(code)) {
        const std::string_view text = code.substr(token.span.offset, token.span.length);
        if (token.kind == TokenKind::String || token.kind == TokenKind::Int || token.kind == TokenKind::Float)
            format(line, text, inked(theme.active));
        else if (token.kind == TokenKind::Foreign)
            format(line, text, inked(theme.quietText));
        else if (token.kind == TokenKind::Name &&
                 (isReservedFor(Section::Variables, token.text) ||
                  (findBuiltIn(token.text) != nullptr &&
                   trimmed(code.substr(token.span.offset + text.size())).starts_with('('))))
            format(line, text, inked(theme.accent));
    }
}

void CodeColours::highlightBlock(const QString& line) {
    const Theme& theme = Theme::current();
    const std::string text = line.toStdString();
    if (reading_ == Reading::Plain)
        return;
    // The further lines of a label are more of its action.
    if (reading_ == Reading::Code || currentBlock().blockNumber() > 0) {
        colourCode(text, text, reading_ == Reading::Code ? theme.text : theme.action);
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
