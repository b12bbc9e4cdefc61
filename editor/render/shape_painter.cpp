#include "editor/render/shape_painter.h"

#include "core/edit/annotations.h"
#include "editor/base/qt_conversions.h"
#include "editor/base/rounded_path.h"
#include "editor/style/icons.h"

#include <QPainter>

namespace stateyard::render {
namespace {

using document::TextRole;

constexpr double cornerRadius = 10;
constexpr double arrowheadLength = 9;
constexpr double minZoomForText = 0.3;
constexpr double minZoomForShadows = 0.6;

QTransform scalingAbout(QPointF centre, double factor) {
    return QTransform::fromTranslate(centre.x(), centre.y()).scale(factor, factor).translate(-centre.x(), -centre.y());
}

QPainterPath outlineOf(const StateAppearance& look, double outset = 0) {
    const QRectF box = toQt(look.frame.box).adjusted(-outset, -outset, outset, outset);
    QPainterPath outline;
    if (look.state.kind != StateKind::Choice) {
        const double radius = std::min((look.state.isHistory() ? 16 : cornerRadius) + outset, box.height() / 2);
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

} // namespace

QColor style::Theme::*colourOf(compare::ChangeKind kind) {
    if (kind == compare::ChangeKind::Added || kind == compare::ChangeKind::Removed)
        return kind == compare::ChangeKind::Added ? &style::Theme::active : &style::Theme::error;
    return kind == compare::ChangeKind::Layout ? &style::Theme::quietText : &style::Theme::warning;
}

QString iconNameOf(compare::ChangeKind kind) {
    if (kind == compare::ChangeKind::Added || kind == compare::ChangeKind::Removed)
        return kind == compare::ChangeKind::Added ? "added" : "removed";
    return "changed";
}

ShapePainter::ShapePainter(QPainter& painter, const style::Theme& theme, const document::CanvasFonts& fonts,
                           TextCache& cached, Detail detail)
    : painter_(painter), theme_(theme), text_(painter, theme, fonts, cached, detail == Detail::Everything),
      zoom_(painter.worldTransform().m11()),
      showsText_(detail == Detail::ByZoom ? zoom_ >= minZoomForText : detail == Detail::Everything) {}

QColor ShapePainter::strokeFor(const Highlights& marks, const QColor& usual) const {
    if (marks.change)
        return theme_.*colourOf(*marks.change);
    if (marks.active)
        return theme_.active;
    if (marks.selected)
        return theme_.accent;
    if (marks.problem == Severity::Error)
        return theme_.error;
    if (marks.covered)
        return *marks.covered ? theme_.covered : theme_.warning;
    return usual;
}

QColor ShapePainter::fillOf(const StateAppearance& look, const Highlights& marks) const {
    const State& state = look.state;
    if (look.depth == 0)
        return theme_.panel;
    if (marks.change && !look.frame.showsChildren)
        return style::blend(theme_.leaf, theme_.*colourOf(*marks.change), 0.16F);
    if (marks.active && !look.frame.showsChildren)
        return theme_.activeTint;
    if (marks.covered && !look.frame.showsChildren)
        return style::blend(theme_.leaf, *marks.covered ? theme_.covered : theme_.warning, 0.16F);
    if (look.heat && !look.frame.showsChildren)
        return style::blend(theme_.leaf, theme_.heatTint, static_cast<float>(*look.heat));
    if (state.colour && !look.heat)
        return style::blend(state.children.empty() ? theme_.leaf : theme_.field,
                            QColor::fromRgb(indexOf(*state.colour)), state.children.empty() ? 0.22F : 0.13F);
    if (!state.children.empty())
        return look.depth % 2 == 1 ? theme_.parent : theme_.innerParent;
    if (state.use)
        return theme_.use;
    if (state.kind == StateKind::Choice)
        return theme_.choice;
    return state.isHistory() ? theme_.history : theme_.leaf;
}

void ShapePainter::paintBadge(QPointF centre, const QString& iconName, const QColor& colour) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(theme_.canvas);
    painter_.drawEllipse(centre, 9, 9);
    style::paintIcon(painter_, iconName, {centre - QPointF(9, 9), QSizeF(18, 18)}, colour);
}

void ShapePainter::paintProblem(QPointF centre, std::optional<Severity> problem) {
    if (problem == Severity::Error)
        paintBadge(centre, "error", theme_.error);
    else if (problem)
        paintBadge(centre, "warning", theme_.warning);
}

// At a top left corner.
void ShapePainter::paintRunMarks(QPointF corner, const Highlights& marks) {
    if (marks.change)
        paintBadge(corner, iconNameOf(*marks.change), theme_.*colourOf(*marks.change));
    if (marks.covered == false)
        paintBadge(corner + QPointF(marks.breakpoint ? 16 : 0, 0), "missed", theme_.warning);
    if (!marks.breakpoint)
        return;
    painter_.setPen(QPen(theme_.canvas, 2));
    painter_.setBrush(theme_.error);
    painter_.drawEllipse(corner, 6.5, 6.5);
}

void ShapePainter::paintInitialMark(const QRectF& mark) {
    const QPointF dot(mark.center().x(), mark.top() + 5);
    const QPointF tip(mark.center().x(), mark.bottom());
    painter_.setPen(QPen(theme_.arrow, 1.5));
    painter_.setBrush(theme_.arrow);
    painter_.drawEllipse(dot, 3.6, 3.6);
    painter_.drawLine(dot, tip - QPointF(0, 5));
    paintArrowhead(painter_, dot, tip, theme_.arrow);
}

void ShapePainter::paintPorts(const document::TextBlock& text, Point origin) {
    painter_.setPen(QPen(theme_.wire, 1.6));
    for (const document::Port& port : text.ports) {
        painter_.setBrush(port.isOutput ? theme_.wire : theme_.field);
        painter_.drawEllipse(toQt(origin + port.at), 4.5, 4.5);
    }
}

void ShapePainter::paintUsedDiagramBackground(const Box& room) {
    painter_.setPen(QPen(theme_.rule, 1));
    painter_.setBrush(theme_.canvas);
    painter_.drawRoundedRect(toQt(room), 6, 6);
}

void ShapePainter::paintWire(const QPainterPath& path, const Highlights& marks) {
    const bool standsOut = marks.active || marks.selected || marks.change;
    painter_.strokePath(
        path, QPen(strokeFor(marks, style::withOpacity(theme_.wire, 0.8F)), std::max(standsOut ? 3 : 1.8, 1 / zoom_)));
    if (!showsText())
        return;
    paintProblem(path.pointAtPercent(0.5) + QPointF(14, 0), marks.problem);
    paintRunMarks(path.pointAtPercent(0.5), marks);
}

void ShapePainter::paintState(const StateAppearance& look, Highlights marks) {
    const State& state = look.state;
    // Objects are all active at once. What tells them apart is the state inside, which is named below each.
    marks.active = marks.active && !state.isObject();
    QColor edge = look.depth == 0 ? theme_.rule : theme_.outline;
    edge = strokeFor(marks, state.colour ? QColor::fromRgb(indexOf(*state.colour)) : edge);
    const QColor fill = fillOf(look, marks);
    if (!showsText()) {
        painter_.setRenderHint(QPainter::Antialiasing, false);
        painter_.fillRect(toQt(look.frame.box), fill);
        const bool onlyWarns = marks == Highlights{.problem = Severity::Warning};
        painter_.setPen(QPen(onlyWarns ? theme_.warning : edge, marks == Highlights{} || onlyWarns ? 0 : 2 / zoom_));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawRect(toQt(look.frame.box));
        painter_.setRenderHint(QPainter::Antialiasing);
        return;
    }
    const QPainterPath outline = outlineOf(look);
    const bool isLeaf = !look.frame.showsChildren;
    painter_.setPen(QPen(edge, 1.3));
    painter_.setBrush(fill);
    // A second card behind the first shows that there is more inside.
    if (look.frame.isCollapsed)
        painter_.drawPath(outline.translated(4, 4));
    if (marks.selected || (marks.active && isLeaf)) {
        const QColor halo = style::withOpacity(marks.selected ? theme_.accent : theme_.active, 0.25F);
        painter_.strokePath(outlineOf(look, 2.5), QPen(halo, 5));
    } else if (isLeaf && look.depth > 0 && zoom_ >= minZoomForShadows) {
        painter_.fillPath(outline.translated(0, 2), QColor(0, 0, 0, 20));
    }
    painter_.setPen(QPen(edge, marks.active || marks.change ? 2.5 : 1.3, look.isRegion ? Qt::DashLine : Qt::SolidLine));
    painter_.drawPath(outline);
    if (state.kind == StateKind::Final)
        painter_.strokePath(outlineOf(look, -4), QPen(edge, 1.2));
    if (look.frame.isInitial)
        paintInitialMark(toQt(look.frame.initialMark()));
}

void ShapePainter::enlargeCard(const Box& card) {
    if (const double growth = text_.growthOf(TextRole::Note); growth <= largestTextGrowth)
        painter_.setWorldTransform(scalingAbout(toQt(card.corner()), growth), true);
}

void ShapePainter::paintHeading(const StateAppearance& look, const document::TextBlock& text, const Highlights& marks) {
    const State& state = look.state;
    const QRectF box = toQt(look.frame.box);
    QPointF origin = box.topLeft();
    if (state.children.empty() && look.depth > 0 && text.runs.size() == 1 && state.kind != StateKind::Parallel)
        origin += QPointF(std::max(0.0, (box.width() - text.size.w -
                                         text.runs[0].area.width() * (text_.growthOf(TextRole::StateName) - 1)) /
                                            2),
                          (box.height() - document::titleHeight) / 2);
    if (look.depth == 0 || state.use || state.kind != StateKind::Plain) {
        const QRectF iconArea(origin +
                                  QPointF(document::textInset, (document::titleHeight - document::kindIconSide) / 2.0),
                              QSizeF(document::kindIconSide, document::kindIconSide));
        style::paintIcon(painter_,
                         look.depth == 0 && state.kind == StateKind::Plain ? "machine" : style::iconName(state),
                         iconArea, look.depth == 0 ? theme_.accent : theme_.text);
    }
    text_.paintBlock(text, origin, box);
    paintPorts(text, look.frame.box.corner());
    if (look.canFold)
        style::paintIcon(painter_, look.frame.isCollapsed || (state.use && !state.expanded) ? "expand" : "collapse",
                         toQt(look.frame.foldButton().grownBy(-3)), theme_.quietText);
    if (marks.active && !look.frame.showsChildren && !state.use)
        paintBadge(box.bottomRight() + QPointF(-18, 0), "run", theme_.active);
    paintProblem(box.topRight() + QPointF(look.canFold ? -42 : -16, 0), marks.problem);
    // Clear of the corner, where a selected state has a handle.
    paintRunMarks(box.topLeft() + QPointF(16, 0), marks);
}

QRectF ShapePainter::paintLargeName(const StateAppearance& look, const std::vector<QRectF>& outerNames) {
    const QRectF box = painter_.worldTransform().mapRect(toQt(look.frame.box));
    const bool isParent = look.frame.showsChildren;
    if (box.width() < 26 || box.height() < (isParent ? 28 : 12))
        return {};
    const bool isLarge = isParent && box.height() >= 60;
    const TextRole role = isLarge ? TextRole::Trigger : TextRole::SmallName;
    const QRectF whole = isParent ? QRectF(box.left() + 4, box.top() + 1, box.width() - 6, isLarge ? 15 : 12)
                                  : QRectF(box.left() + 2, box.center().y() - 6, box.width() - 4, 12);
    QRectF area = whole;
    // From afar, nested states start at nearly the same corner, so their names follow each other like a path.
    for (const QRectF& outer : outerNames) {
        if (outer.intersects(whole))
            area.setLeft(std::max(area.left(), outer.right() + 4));
    }
    const QString name = (area.left() > whole.left() && isParent ? "› " : "") + toQt(look.state.name);
    if (area.width() < (area.left() > whole.left() ? 60 : 0))
        return {};
    const double spare = std::max(area.width() - text_.widthOf(role, name), 0.0);
    area.adjust(isParent ? 0 : spare / 2, 0, isParent ? -spare : -spare / 2, 0);
    const QTransform onCanvas = painter_.worldTransform();
    painter_.setWorldTransform({});
    if (isParent)
        painter_.fillRect(area.adjusted(-3, 0, 1, 0), fillOf(look, {}));
    text_.paintLine(role, name, area);
    painter_.setWorldTransform(onCanvas);
    return area;
}

void ShapePainter::paintRow(const Box& own, const Box& state, const Highlights& marks) {
    const double growth = text_.growthOf(TextRole::Action);
    Box row = own;
    if (growth > 1 && growth <= largestTextGrowth) {
        row.w = std::min(qRound(own.w * growth), state.w - 2);
        row.x = std::min(own.x, state.right() - 1 - row.w);
    }
    const QColor usual = marks.problem ? theme_.warning : theme_.rule;
    painter_.setPen(QPen(strokeFor(marks, marks.ready ? theme_.active : usual), 1));
    painter_.setBrush(marks.active ? theme_.activeTint : theme_.leaf);
    painter_.drawRoundedRect(toQt(row), 4, 4);
    paintRunMarks(QPointF(row.x - 5, row.centre().y), marks);
    paintProblem(QPointF(row.right() + 6, row.centre().y), marks.problem);
}

void ShapePainter::paintArrow(const Polyline& points, const Highlights& marks) {
    const QColor colour = strokeFor(marks, theme_.arrow);
    const QPointF tip = toQt(points.back());
    const QPointF lastBend = toQt(points[points.size() - 2]);
    QPainterPath path = roundedPath(points);
    // The line stops inside the head, or it would blunt the tip.
    const QPointF end = stepTowards(tip, lastBend, std::min(arrowheadLength / 2, QLineF(tip, lastBend).length() / 2));
    path.setElementPositionAt(path.elementCount() - 1, end.x(), end.y());
    const double width = marks.active || marks.selected || marks.change ? std::max(2.4, 2 / zoom_) : 1.4;
    if (marks.selected && marks.change)
        painter_.strokePath(path, QPen(style::withOpacity(theme_.accent, 0.3F), 4 * width));
    painter_.strokePath(
        path,
        QPen(colour, width, marks.change == compare::ChangeKind::Removed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    paintArrowhead(painter_, lastBend, tip, colour);
}

void ShapePainter::paintDistantArrows(const QList<QLine>& segments) {
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.setPen(
        QPen(style::blend(theme_.canvas, theme_.arrow, static_cast<float>(std::min(0.25 + 1.5 * zoom_, 0.7))), 0));
    painter_.drawLines(segments);
    painter_.setRenderHint(QPainter::Antialiasing);
}

void ShapePainter::paintTie(const route::Route& route, const Highlights& marks) {
    // A label that is off its arrow is tied to it.
    if (const Point anchor = nearestOn(route.paths.front(), route.label.centre()).point;
        !route.label.grownBy(6).contains(anchor)) {
        painter_.setPen(QPen(strokeFor(marks, theme_.outline), 1, Qt::DotLine));
        painter_.drawLine(toQt(anchor), toQt(route.label).center());
    }
}

void ShapePainter::paintLabelBox(const QRectF& box, const Highlights& marks) {
    painter_.setPen(QPen(marks.ready && !marks.selected ? theme_.active : strokeFor(marks, theme_.rule),
                         marks.active || marks.selected || marks.ready || marks.change ? 1.8 : 1));
    painter_.setBrush(marks.active ? theme_.activeTint : theme_.panel);
    painter_.drawRoundedRect(box, 6, 6);
}

void ShapePainter::paintCloseLabel(const route::Route& route, const document::TextBlock& text,
                                   const Highlights& marks) {
    paintTie(route, marks);
    const QPointF centre = toQt(route.label).center();
    const QTransform before = painter_.worldTransform();
    painter_.setWorldTransform(scalingAbout(centre, 1 / zoom_), true);
    QRectF room(0, 0, text.size.w, text.size.h);
    QRectF box({}, room.size().expandedTo(toQt(route.label).size() * zoom_));
    room.moveCenter(centre);
    box.moveCenter(centre);
    paintLabelBox(box, marks);
    text_.paintBlock(text, room.topLeft(), box);
    paintProblem(box.topRight(), marks.problem);
    paintRunMarks(box.topLeft(), marks);
    painter_.setWorldTransform(before);
}

void ShapePainter::paintLabel(const route::Route& route, const document::TextBlock& text, const Highlights& marks) {
    const QRectF box = toQt(route.label);
    paintTie(route, marks);
    const QTransform before = painter_.worldTransform();
    const document::TextRun& headline = text.runs[text.runs[0].role == TextRole::Priority ? 1 : 0];
    const double growth = text_.growthOf(headline.role);
    if (growth > 1 && growth <= largestTextGrowth)
        painter_.setWorldTransform(scalingAbout(box.center(), growth), true);
    paintLabelBox(box, marks);
    // From further away, a short trigger or caption alone may still fit.
    const double width = headline.area.width() * growth;
    const bool isWhole = headline.role == TextRole::Trigger || &headline == &text.runs.back();
    if (growth > largestTextGrowth && isWhole && width <= box.width() + 4)
        text_.paintLine(headline.role, headline.text, {box.center().x() - width / 2, box.top(), width, box.height()});
    else
        text_.paintBlock(text, box.topLeft(), box);
    paintProblem(box.topRight(), marks.problem);
    paintRunMarks(box.topLeft(), marks);
    painter_.setWorldTransform(before);
}

void ShapePainter::paintHiddenCode(const document::TextBlock& code, QPointF topCentre) {
    if (code.runs.empty())
        return;
    const QTransform before = painter_.worldTransform();
    painter_.setWorldTransform(QTransform::fromTranslate(topCentre.x(), topCentre.y()).scale(1 / zoom_, 1 / zoom_),
                               true);
    const QRectF box(-code.size.w / 2.0, 2, code.size.w, code.size.h);
    painter_.setPen(QPen(theme_.rule, 1));
    painter_.setBrush(theme_.field);
    painter_.drawRoundedRect(box, 5, 5);
    text_.paintBlock(code, box.topLeft(), box);
    painter_.setWorldTransform(before);
}

void ShapePainter::paintAnnotation(const Annotation& annotation, const Box& onCanvas, const Highlights& marks) {
    constexpr QRgb noteYellow = 0xF2C94C;
    const QRectF box = toQt(onCanvas);
    const QColor usual = annotation.isFrame() ? theme_.outline : QColor(noteYellow);
    const QColor colour = annotation.colour ? QColor::fromRgb(indexOf(*annotation.colour)) : usual;
    const double radius = annotation.isFrame() ? 8 : 3;
    if (!annotation.isFrame() && showsText_)
        painter_.fillRect(box.translated(2, 3), QColor(0, 0, 0, 28));
    painter_.setPen(marks.selected || marks.change ? QPen(strokeFor(marks, colour), 2 / zoom_)
                                                   : QPen(style::withOpacity(colour, 0.6F), 1.2));
    painter_.setBrush(annotation.isFrame() ? style::withOpacity(colour, 0.09F)
                                           : style::blend(theme_.leaf, colour, theme_.isDarkTheme ? 0.16F : 0.28F));
    painter_.drawRoundedRect(box, radius, radius);
    const QRectF title(box.left(), box.top(), box.width(), std::min<double>(box.height(), edit::frameTitleHeight));
    if (annotation.isFrame())
        painter_.fillRect(title.adjusted(1, 2, -1, 0), style::withOpacity(colour, 0.16F));
    paintRunMarks(box.topLeft(), marks);
    constexpr int inset = document::noteInset;
    if (annotation.isFrame() && title.height() * zoom_ >= smallestTextPixels - 2)
        text_.paintLine(TextRole::StateName, toQt(annotation.text).simplified(), title.adjusted(inset, 0, -inset, 0));
    else if (showsText_ && !annotation.isFrame())
        text_.paintParagraph(TextRole::Caption, toQt(annotation.text),
                             box.adjusted(inset, inset, -inset, -inset / 2.0));
}

void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour) {
    const QPointF base = stepTowards(tip, from, arrowheadLength);
    const QPointF across = QPointF(tip.y() - base.y(), base.x() - tip.x()) * 0.47;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, base + across, base - across}));
}

} // namespace stateyard::render
