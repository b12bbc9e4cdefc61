#include "editor/canvas/overlay.h"

#include "editor/base/qt_conversions.h"
#include "editor/document/wire_paths.h"
#include "editor/render/shape_painter.h"
#include "editor/style/theme.h"

#include <QPainter>

namespace stateyard::canvas {
namespace {

QFont pillFont() {
    return style::textFont(11, QFont::DemiBold);
}

// The same size at any zoom.
void paintPill(QPainter& painter, QPointF corner, QPointF offset, const QString& text, const QColor& colour,
               const QColor& ink = style::Theme::current().field) {
    painter.setFont(pillFont());
    QRectF pill({}, sizeOfPill(text));
    pill.moveCenter(painter.worldTransform().map(corner) + offset);
    painter.setWorldMatrixEnabled(false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(pill, 8.5, 8.5);
    painter.setPen(ink);
    painter.drawText(pill, Qt::AlignCenter, text);
    painter.setWorldMatrixEnabled(true);
}

// Clear of the handle at the corner.
void paintHeat(QPainter& painter, std::span<const Overlay::Heat> states, double pixel) {
    const style::Theme& theme = style::Theme::current();
    for (const Overlay::Heat& state : states) {
        const double width = sizeOfPill(state.text).width();
        if (state.box.w > width * pixel)
            paintPill(painter, toQt(state.box).topRight(), {-6 - width / 2, -3}, state.text,
                      style::blend(theme.quietText, theme.heat, static_cast<float>(state.share)));
    }
}

} // namespace

QSizeF sizeOfPill(const QString& text) {
    // A number keeps its width while it counts.
    const bool isNumber = !text.isEmpty() && text.front().isDigit();
    const QFontMetricsF metrics(pillFont());
    return {std::max(isNumber ? metrics.horizontalAdvance(QString(text.size(), '0')) + 6
                              : metrics.horizontalAdvance(text) + 14,
                     22.0),
            17};
}

void Overlay::paint(QPainter& painter, double pixel) const {
    const style::Theme& theme = style::Theme::current();
    paintHeat(painter, heat, pixel);
    const auto frame = [&](const std::optional<Box>& box, double width, Qt::PenStyle style, double radius) {
        painter.setPen(QPen(theme.accent, width * pixel, style));
        painter.setBrush(style::withOpacity(theme.accent, 0.08F));
        if (box)
            painter.drawRoundedRect(toQt(*box), radius, radius);
    };
    frame(dropTarget, 2.5, Qt::SolidLine, 10);
    frame(newStateOutline, 1.5, Qt::DashLine, 10);
    frame(rubberBand, 1, Qt::SolidLine, 0);

    painter.setPen(QPen(theme.accent, 1.5 * pixel));
    painter.setBrush(theme.field);
    if (resizable) {
        const QRectF box = toQt(*resizable);
        for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()})
            painter.drawRoundedRect(QRectF(corner - QPointF(4, 4) * pixel, QSizeF(8, 8) * pixel), 2 * pixel, 2 * pixel);
    }
    for (const Point end : ends)
        painter.drawEllipse(toQt(end), 5 * pixel, 5 * pixel);
    for (const Point bend : bends)
        painter.drawRect(QRectF(toQt(bend) - QPointF(4, 4) * pixel, QSizeF(8, 8) * pixel));
    if (connectHandle) {
        const QPointF centre = toQt(*connectHandle);
        painter.drawEllipse(centre, 7 * pixel, 7 * pixel);
        painter.drawLine(centre - QPointF(3 * pixel, 0), centre + QPointF(3 * pixel, 0));
        painter.drawLine(centre - QPointF(0, 3 * pixel), centre + QPointF(0, 3 * pixel));
    }
    painter.setPen(QPen(theme.accent, pixel, Qt::DashLine));
    for (const Box& guide : guides)
        painter.drawLine(toQt(guide).topLeft(), toQt(guide).bottomRight());
    if (pendingArrow) {
        painter.setPen(QPen(theme.accent, 2 * pixel));
        painter.drawLine(toQt(pendingArrow->first), toQt(pendingArrow->second));
        render::paintArrowhead(painter, toQt(pendingArrow->first), toQt(pendingArrow->second), theme.accent);
    }
    painter.setPen(QPen(theme.accent, 1.5 * pixel));
    painter.setBrush(style::withOpacity(theme.accent, 0.2F));
    for (const Point port : freePorts)
        painter.drawEllipse(toQt(port), 9, 9);
    if (pendingWire)
        painter.strokePath(document::wirePath(pendingWire->first, pendingWire->second),
                           QPen(theme.accent, 2.5 * pixel));
    constexpr double largestPixelForNames = 4;
    for (std::size_t use = 0; pixel < largestPixelForNames && use < innerStates.size(); ++use)
        paintPill(painter, toQt(innerStates[use].first), {0, 3}, innerStates[use].second, theme.activeTint,
                  theme.active);
    for (const auto& [centre, text] : countdowns)
        paintPill(painter, toQt(centre), {}, text, theme.active);
    for (const auto& [corner, text] : counts)
        paintPill(painter, toQt(corner), {-8, 0}, text, theme.accent);
    for (const QPointF marker : markers) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(style::withOpacity(theme.active, 0.3F));
        painter.drawEllipse(marker, 12 * pixel, 12 * pixel);
        painter.setPen(QPen(theme.field, 2 * pixel));
        painter.setBrush(theme.active);
        painter.drawEllipse(marker, 7 * pixel, 7 * pixel);
    }
}

} // namespace stateyard::canvas
