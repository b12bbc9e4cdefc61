#include "editor/canvas/painters.h"

#include "editor/style/icons.h"
#include "editor/style/qt_text.h"

#include <QPainter>

namespace stateyard {
namespace {

constexpr double cornerRadius = 10;
constexpr double arrowheadLength = 9;
// Below this zoom text cannot be read, and is most of the cost of drawing.
constexpr double leastZoomForText = 0.2;

QColor colourOf(TextRole role, const Theme& theme) {
    switch (role) {
    case TextRole::Note:
    case TextRole::Keyword: return theme.quietText;
    case TextRole::Guard: return theme.guard;
    case TextRole::Action: return theme.action;
    case TextRole::Broken: return theme.error;
    default: return theme.text;
    }
}

// Text that reaches beyond `box` is cut: a file made with other fonts can have boxes too small for these.
void paintText(QPainter& painter, const TextBlock& block, QPointF origin, const QRectF& box) {
    if (painter.worldTransform().m11() < leastZoomForText)
        return;
    for (const TextRun& run : block.runs) {
        const QRectF area = run.area.translated(origin);
        if (area.top() + 12 > box.bottom())
            continue;
        painter.setFont(fontFor(run.role));
        painter.setPen(colourOf(run.role, Theme::current()));
        const double room = box.right() - 3 - area.left();
        if (run.role == TextRole::Note)
            painter.drawText(area.intersected(box), Qt::TextWordWrap, run.text);
        else
            painter.drawText(area, Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine,
                             area.width() <= room
                                 ? run.text
                                 : QFontMetricsF(painter.font()).elidedText(run.text, Qt::ElideRight, room));
    }
}

QColor strokeFor(const Marks& marks, const QColor& usual) {
    const Theme& theme = Theme::current();
    if (marks.lit)
        return theme.active;
    if (marks.selected)
        return theme.accent;
    return marks.problem == Severity::Error ? theme.error : usual;
}

void paintBadge(QPainter& painter, QPointF centre, std::optional<Severity> problem) {
    if (!problem)
        return;
    const Theme& theme = Theme::current();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.canvas);
    painter.drawEllipse(centre, 9, 9);
    const bool isError = problem == Severity::Error;
    paintIcon(painter, isError ? "error" : "warning", {centre - QPointF(9, 9), QSizeF(18, 18)},
              isError ? theme.error : theme.warning);
}

QPainterPath outlineOf(const StateLook& look, double outset = 0) {
    const QRectF box = toQt(look.frame.box).adjusted(-outset, -outset, outset, outset);
    QPainterPath outline;
    if (look.kind != StateKind::Choice) {
        const bool round = look.kind == StateKind::History || look.kind == StateKind::DeepHistory;
        const double radius = std::min((round ? 16 : cornerRadius) + outset, box.height() / 2);
        outline.addRoundedRect(box, radius, radius);
        return outline;
    }
    const double cut = 11 + outset / 2;
    outline.addPolygon(QList<QPointF>{box.topLeft() + QPointF(cut, 0), box.topRight() - QPointF(cut, 0),
                                      box.topRight() + QPointF(0, cut), box.bottomRight() - QPointF(0, cut),
                                      box.bottomRight() - QPointF(cut, 0), box.bottomLeft() + QPointF(cut, 0),
                                      box.bottomLeft() - QPointF(0, cut), box.topLeft() + QPointF(0, cut)});
    outline.closeSubpath();
    return outline;
}

QColor fillOf(const StateLook& look, const Marks& marks, const Theme& theme) {
    if (look.depth == 0)
        return theme.panel;
    if (look.hasChildren)
        return look.depth % 2 == 1 ? theme.parent : theme.innerParent;
    if (marks.lit)
        return theme.activeTint;
    if (look.kind == StateKind::Choice)
        return theme.choice;
    return look.kind == StateKind::History || look.kind == StateKind::DeepHistory ? theme.history : theme.leaf;
}

void paintInitialMark(QPainter& painter, const QRectF& mark) {
    const QColor colour = Theme::current().arrow;
    const QPointF dot(mark.center().x(), mark.top() + 5);
    const QPointF tip(mark.center().x(), mark.bottom());
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(dot, 3.6, 3.6);
    painter.drawLine(dot, tip - QPointF(0, 5));
    paintArrowhead(painter, dot, tip, colour);
}

QPointF stepTowards(QPointF from, QPointF to, double distance) {
    QLineF line(from, to);
    line.setLength(distance);
    return line.p2();
}

} // namespace

QRectF StateLook::bounds() const {
    return toQt(frame.box.united(frame.initialMark()).grownBy(12));
}

void StateLook::paint(QPainter& painter, const Marks& marks) const {
    const Theme& theme = Theme::current();
    const QRectF box = toQt(frame.box);
    const QPainterPath outline = outlineOf(*this);
    if (marks.selected || (marks.lit && !hasChildren)) {
        QColor halo = marks.selected ? theme.accent : theme.active;
        halo.setAlphaF(0.25F);
        painter.fillPath(outlineOf(*this, 5), halo);
    } else if (!hasChildren && depth > 0) {
        painter.fillPath(outline.translated(0, 2), QColor(0, 0, 0, 20));
    }
    painter.setPen(QPen(strokeFor(marks, depth == 0 ? theme.rule : theme.outline), marks.lit ? 2.5 : 1.3,
                        isRegion ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(fillOf(*this, marks, theme));
    painter.drawPath(outline);
    if (kind == StateKind::Final)
        painter.strokePath(outlineOf(*this, -4), QPen(painter.pen().color(), 1.2));
    if (frame.isInitial)
        paintInitialMark(painter, toQt(frame.initialMark()));

    QPointF origin = box.topLeft();
    if (!hasChildren && depth > 0 && text.runs.size() == 1 && kind != StateKind::Parallel)
        origin += QPointF(std::max(0.0, (box.width() - text.size.w) / 2), (box.height() - titleHeight) / 2);
    for (const auto& [row, rowMarks] : markedRows) {
        painter.setPen(QPen(strokeFor(rowMarks, theme.warning), 1));
        painter.setBrush(rowMarks.lit ? theme.activeTint : theme.leaf);
        painter.drawRoundedRect(toQt(row).translated(origin), 4, 4);
    }
    if (depth == 0 || kind != StateKind::Plain) {
        const QRectF iconArea(origin + QPointF(textInset, (titleHeight - kindIconSide) / 2.0),
                              QSizeF(kindIconSide, kindIconSide));
        paintIcon(painter, depth == 0 && kind == StateKind::Plain ? "machine" : iconName(kind), iconArea,
                  depth == 0 ? theme.accent : theme.text);
    }
    paintText(painter, text, origin, box);
    paintBadge(painter, box.topRight() + QPointF(-16, 0), marks.problem);
}

QRectF ArrowLook::bounds() const {
    Box all = Box::between(paths.front().front(), paths.front().front());
    for (const Polyline& path : paths) {
        for (const Point point : path)
            all = all.united(Box::between(point, point));
    }
    return toQt(all.grownBy(8));
}

void ArrowLook::paint(QPainter& painter, const Marks& marks) const {
    const QColor colour = strokeFor(marks, Theme::current().arrow);
    for (const Polyline& points : paths) {
        const QPointF tip = toQt(points.back());
        const QPointF lastBend = toQt(points[points.size() - 2]);
        QPainterPath path = roundedPath(points);
        // The line stops inside the head, or it would blunt the tip.
        const QPointF end =
            stepTowards(tip, lastBend, std::min(arrowheadLength / 2, QLineF(tip, lastBend).length() / 2));
        path.setElementPositionAt(path.elementCount() - 1, end.x(), end.y());
        painter.strokePath(path, QPen(colour, marks.lit || marks.selected ? 2.4 : 1.4, Qt::SolidLine, Qt::FlatCap));
        paintArrowhead(painter, lastBend, tip, colour);
    }
}

QRectF LabelLook::bounds() const {
    return toQt(box.grownBy(12));
}

void LabelLook::paint(QPainter& painter, const Marks& marks) const {
    const Theme& theme = Theme::current();
    painter.setPen(QPen(strokeFor(marks, theme.rule), marks.lit || marks.selected ? 1.8 : 1));
    painter.setBrush(marks.lit ? theme.activeTint : theme.panel);
    painter.drawRoundedRect(toQt(box), 6, 6);
    paintText(painter, text, toQt(box.corner()), toQt(box));
    paintBadge(painter, toQt(box).topRight(), marks.problem);
}

QPainterPath roundedPath(const Polyline& points) {
    QPainterPath path(toQt(points.front()));
    for (std::size_t bend = 1; bend + 1 < points.size(); ++bend) {
        const QPointF before = toQt(points[bend - 1]);
        const QPointF corner = toQt(points[bend]);
        const QPointF after = toQt(points[bend + 1]);
        const double radius =
            std::min({cornerRadius, QLineF(before, corner).length() / 2, QLineF(corner, after).length() / 2});
        path.lineTo(stepTowards(corner, before, radius));
        path.quadTo(corner, stepTowards(corner, after, radius));
    }
    path.lineTo(toQt(points.back()));
    return path;
}

void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour) {
    const QPointF base = stepTowards(tip, from, arrowheadLength);
    const QPointF across = QPointF(tip.y() - base.y(), base.x() - tip.x()) * 0.47;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, base + across, base - across}));
}

} // namespace stateyard
