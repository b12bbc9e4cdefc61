// Draws one state, arrow or label from a plain description of it.
#pragma once

#include "core/compare/change_kind.h"
#include "core/model/problem.h"
#include "core/route/route.h"
#include "core/route/state_frames.h"
#include "editor/render/text_painter.h"

#include <QPainterPath>

class QPainter;

namespace stateyard::render {

// What comes and goes without an edit.
struct Highlights {
    bool selected = false;
    bool active = false; // an active state, or a transition being taken
    std::optional<Severity> problem{};
    bool ready = false; // a transition that a click would take
    bool breakpoint = false;
    std::optional<bool> covered{}; // by the scenarios, while that is shown
    std::optional<compare::ChangeKind> change{};

    bool operator==(const Highlights&) const = default;
};

struct StateAppearance {
    const State& state;
    const route::StateFrame& frame;
    int depth = 0; // 0 is the machine's own card
    bool isRegion = false;
    bool canFold = false;
    std::optional<double> heat{}; // in a heat map, from 0 to 1
};

enum class Detail : std::uint8_t { ByZoom, ShapesOnly, Everything };

// For one frame. The further the view is zoomed out, the less it draws.
class ShapePainter {
public:
    ShapePainter(QPainter& painter, const style::Theme& theme, const document::CanvasFonts& fonts, TextCache& cached,
                 Detail detail);

    bool showsText() const { return showsText_; }
    void paintState(const StateAppearance& look, Highlights marks);
    // From afar, scales the painter so that the note on the machine's card can still be read.
    void enlargeCard(const Box& card);
    void paintHeading(const StateAppearance& look, const document::TextBlock& text, const Highlights& marks);
    // In place of the heading, where that would be too small to read. It keeps clear of the names of the states round
    // it, and gives the pixels that it took.
    QRectF paintLargeName(const StateAppearance& look, const std::vector<QRectF>& outerNames);
    void paintRow(const Box& own, const Box& state, const Highlights& marks);
    void paintArrow(const Polyline& points, const Highlights& marks);
    void paintWire(const QPainterPath& path, const Highlights& marks);
    void paintUsedDiagramBackground(const Box& room);
    // Many at once, as plain thin lines.
    void paintDistantArrows(const QList<QLine>& segments);
    void paintLabel(const route::Route& route, const document::TextBlock& text, const Highlights& marks);
    // A caption with its code, the same size at any zoom, so that from close both fit in the caption's place.
    void paintCloseLabel(const route::Route& route, const document::TextBlock& text, const Highlights& marks);
    // Below a caption, and the same size at any zoom.
    void paintHiddenCode(const document::TextBlock& code, QPointF topCentre);
    void paintAnnotation(const Annotation& annotation, const Box& onCanvas, const Highlights& marks);

private:
    void paintTie(const route::Route& route, const Highlights& marks);
    void paintLabelBox(const QRectF& box, const Highlights& marks);
    QColor strokeFor(const Highlights& marks, const QColor& usual) const;
    QColor fillOf(const StateAppearance& look, const Highlights& marks) const;
    void paintBadge(QPointF centre, const QString& iconName, const QColor& colour);
    void paintProblem(QPointF centre, std::optional<Severity> problem);
    void paintRunMarks(QPointF corner, const Highlights& marks);
    void paintInitialMark(const QRectF& mark);
    void paintPorts(const document::TextBlock& text, Point origin);

    QPainter& painter_;
    const style::Theme& theme_;
    TextPainter text_;
    double zoom_;
    bool showsText_;
};

// Each has a colour and an icon, so that it can be told without seeing colours.
QColor style::Theme::*colourOf(compare::ChangeKind kind);
QString iconNameOf(compare::ChangeKind kind);

void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour);

} // namespace stateyard::render
