// Colours code as it is typed, alone or as part of a label.
#pragma once

#include <QSyntaxHighlighter>

namespace stateyard {

class CodeColours final : public QSyntaxHighlighter {
public:
    enum class Reading : std::uint8_t { Plain, Code, Label };

    CodeColours(QTextDocument* text, Reading reading) : QSyntaxHighlighter(text), reading_(reading) {}

    void setReading(Reading reading) { reading_ = reading; }

protected:
    void highlightBlock(const QString& line) override;

private:
    // `part` is a view into `line`.
    void format(std::string_view line, std::string_view part, const QTextCharFormat& look);
    void colourCode(std::string_view line, std::string_view code, const QColor& usual);

    Reading reading_;
};

} // namespace stateyard
