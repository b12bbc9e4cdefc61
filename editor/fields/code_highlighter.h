// Colours code as it is typed, alone or as part of a label.
#pragma once

#include <QSyntaxHighlighter>

namespace stateyard::fields {

class CodeHighlighter final : public QSyntaxHighlighter {
public:
    enum class Syntax : std::uint8_t { Plain, Code, Label };

    CodeHighlighter(QTextDocument* text, Syntax syntax) : QSyntaxHighlighter(text), syntax_(syntax) {}

    void setSyntax(Syntax syntax) { syntax_ = syntax; }

protected:
    void highlightBlock(const QString& line) override;

private:
    // `part` is a view into `line`.
    void format(std::string_view line, std::string_view part, const QTextCharFormat& look);
    void colourCode(std::string_view line, std::string_view code, const QColor& usual);

    Syntax syntax_;
};

} // namespace stateyard::fields
