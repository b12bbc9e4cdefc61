// Draws the canvas's text, never smaller than can be read. What cannot be enlarged in its room becomes a faint bar.
#pragma once

#include "editor/document/text_layout.h"
#include "editor/style/theme.h"

#include <QCache>
#include <QStaticText>

#include <span>

class QPainter;

namespace stateyard::render {

// On the screen.
constexpr double smallestTextPixels = 9;
// From afar, code and labels are drawn larger than their room, so that they can still be read, but by no more than
// this.
constexpr double largestTextGrowth = 1.4;

// Shaping text is most of the cost of drawing it.
using TextCache = QCache<std::pair<int, QString>, QStaticText>;

class TextPainter {
public:
    // A picture can be enlarged by its reader, so it has all text at its own size.
    TextPainter(QPainter& painter, const style::Theme& theme, const document::CanvasFonts& fonts, TextCache& cached,
                bool isForPicture)
        : painter_(painter), theme_(theme), fonts_(fonts), cached_(cached), isForPicture_(isForPicture) {}

    // By how much it must be enlarged at the painter's present scale. At least 1.
    double growthOf(document::TextRole role) const;
    double widthOf(document::TextRole role, const QString& text) const { return fonts_.widthOf(role, text); }

    // Text that reaches beyond `box` is cut: a file made with other fonts can have boxes too small for these.
    void paintBlock(const document::TextBlock& block, QPointF origin, const QRectF& box);
    // At the left of the area, enlarged as it needs, and cut to the area's width.
    void paintLine(document::TextRole role, const QString& text, const QRectF& area);
    // As many whole lines as fit.
    void paintParagraph(document::TextRole role, const QString& text, const QRectF& area);

private:
    QColor colourOf(document::TextRole role) const;
    void paintPriority(const QString& number, const QRectF& area);
    void paintBars(document::TextRole role, const QRectF& area);
    void paintPieces(std::span<const document::TextRun> line, QPointF origin, const QRectF& box);
    void paintPortNames(std::span<const document::TextRun> line, QPointF origin, const QRectF& box);
    void prepare(document::TextRole role, const QString& text, QPointF origin);

    QPainter& painter_;
    const style::Theme& theme_;
    const document::CanvasFonts& fonts_;
    TextCache& cached_;
    bool isForPicture_;
};

} // namespace stateyard::render
