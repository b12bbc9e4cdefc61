#include "editor/canvas/canvas_view.h"

#include "editor/base/qt_conversions.h"
#include "editor/canvas/hit_test.h"
#include "editor/canvas/tool_tips.h"
#include "editor/style/theme.h"

#include <QScrollBar>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace stateyard::canvas {
namespace {

using document::Document;

constexpr double minZoom = 0.005;
constexpr double maxZoom = 4;
constexpr double maxFittedZoom = 1.15;
constexpr double canvasReach = 5e6;

} // namespace

CanvasView::CanvasView(const Document& document) : document_(document), painter_(document), minimap_(document, *this) {
    setScene(&scene_);
    setSceneRect(-canvasReach, -canvasReach, 2 * canvasReach, 2 * canvasReach);
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setAccessibleName("Canvas");
    setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    connect(&document, &Document::changed, this, [this](const edit::Edit& edit) {
        fitted_ = fitted_ && edit.states.empty() && edit.transitions.empty();
        followSelection();
    });
    connect(&document, &Document::topChanged, this, &CanvasView::fit);
    connect(&document, &Document::checked, this, &CanvasView::redraw);
    connect(&document, &Document::selectionChanged, this, &CanvasView::followSelection);
    connect(&document, &Document::revealed, this, [this](const Place& place) { bringIntoView(place.element); });
}

void CanvasView::mark(render::DiagramPainter::Layer layer, std::set<Element> elements) {
    if (!painter_.mark(layer, std::move(elements)))
        return;
    redraw();
    if (layer == render::DiagramPainter::Layer::Active)
        minimap_.redrawSoon();
}

void CanvasView::markInside(render::DiagramPainter::InnerElements active) {
    if (painter_.markInside(std::move(active)))
        redraw();
}

void CanvasView::markHeat(render::DiagramPainter::Heat heat) {
    if (painter_.markHeat(std::move(heat)))
        redraw();
}

void CanvasView::markChanges(compare::ChangeMarks changes) {
    painter_.markChanges(std::move(changes));
    redraw();
    minimap_.redrawSoon();
}

Overlay& CanvasView::editOverlay() {
    viewport()->update();
    return overlay_;
}

void CanvasView::zoomBy(double factor, QPoint anchor) {
    const QPointF held = mapToScene(anchor);
    const double wanted = std::clamp(zoom() * factor, minZoom, maxZoom);
    setTransform(QTransform::fromScale(wanted, wanted));
    scrollBy(anchor - mapFromScene(held));
}

void CanvasView::scrollBy(QPoint pixels) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
    fitted_ = false;
    emit scrolled();
    emit viewMoved();
}

void CanvasView::fit() {
    const bool isEmpty = document_.machine()[rootState].children.empty();
    const QRectF all = toQt(document_.diagram().bounds());
    const QSizeF room = viewport()->size().shrunkBy({20, 20, 20, 20}).expandedTo({1, 1});
    const double wanted = isEmpty ? 1
                                  : std::clamp(std::min(room.width() / all.width(), room.height() / all.height()),
                                               minZoom, maxFittedZoom);
    setTransform(QTransform::fromScale(wanted, wanted));
    centerOn(isEmpty ? QRectF(all.topLeft(), room).center() : all.center());
    fitted_ = true;
    emit viewMoved();
}

void CanvasView::showAround(Point centre, double wantedZoom) {
    setTransform(QTransform::fromScale(wantedZoom, wantedZoom));
    centerOn(toQt(centre));
    fitted_ = false;
    emit viewMoved();
}

void CanvasView::bringIntoView(const Element& element) {
    const auto box = document_.boxOf(element);
    if (!box)
        return;
    constexpr double readableZoom = 0.5;
    if (zoom() < readableZoom)
        zoomBy(1 / zoom());
    // Of a large state, the corner with its name.
    const QRect wanted = toViewport({box->x, box->y, std::min(box->w, 400), std::min(box->h, 200)});
    const QRect room = viewport()->rect();
    if (!room.intersects(wanted.adjusted(-300, -300, 300, 300))) {
        scrollBy(room.center() - wanted.center());
    } else if (!room.contains(wanted)) {
        // It is near, so the picture moves no more than it must.
        const QRect padded = wanted.adjusted(-60, -60, 60, 60);
        scrollBy({std::max(room.left() - padded.left(), std::min(room.right() - padded.right(), 0)),
                  std::max(room.top() - padded.top(), std::min(room.bottom() - padded.bottom(), 0))});
    }
    if (const QRect shown = toViewport(*box); minimap_.isVisible() && minimap_.geometry().contains(shown.center()))
        scrollBy({0, minimap_.y() - shown.bottom() - 20});
}

Point CanvasView::toCanvas(QPoint viewportPoint) const {
    const QPoint point = mapToScene(viewportPoint).toPoint();
    return {point.x(), point.y()};
}

QRect CanvasView::toViewport(const Box& box) const {
    return mapFromScene(toQt(box)).boundingRect();
}

Box CanvasView::visibleArea() const {
    return Box::between(toCanvas({0, 0}), toCanvas(viewport()->rect().bottomRight()));
}

bool CanvasView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QGraphicsView::viewportEvent(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    QToolTip::showText(help.globalPos(), asToolTip(toolTipAt(document_, toCanvas(help.pos()))), this);
    return true;
}

// The diagram is no set of scene items: with one for each state and arrow, a frame would cost as much as the machine
// is large.
void CanvasView::drawBackground(QPainter* painter, const QRectF&) {
    picture_.paint(*painter, viewport()->size());
}

void CanvasView::redraw() {
    picture_.discard();
    viewport()->update();
}

void CanvasView::changeEvent(QEvent* event) {
    QGraphicsView::changeEvent(event);
    picture_.discard();
}

void CanvasView::drawForeground(QPainter* painter, const QRectF&) {
    overlay_.paint(*painter, 1 / zoom());
    if (!document_.machine()[rootState].children.empty())
        return;
    painter->resetTransform();
    painter->setFont(style::textFont(16));
    painter->setPen(style::Theme::current().quietText);
    painter->drawText(
        viewport()->rect(), Qt::AlignCenter,
        "Double-click anywhere, or press S, to add a state.\n\nThen drag from its edge, or press T, to connect it.");
}

void CanvasView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (fitted_)
        fit();
    else
        emit viewMoved();
}

void CanvasView::wheelEvent(QWheelEvent* event) {
    const QPoint turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomBy(std::pow(1.2, turn.y() / 120.0), event->position().toPoint());
    else if (!event->pixelDelta().isNull() && event->deviceType() == QInputDevice::DeviceType::TouchPad)
        scrollBy(event->pixelDelta());
    else
        scrollBy((event->modifiers().testFlag(Qt::ShiftModifier) ? turn.transposed() : turn) / 2);
}

void CanvasView::followSelection() {
    redraw();
    Overlay& overlay = overlay_;
    overlay.resizable = resizableBox(document_);
    overlay.ends.clear();
    overlay.bends.clear();
    const auto transition = document_.onlySelected<TransitionHandle>();
    if (const route::Route* route = transition ? document_.diagram().route(*transition) : nullptr) {
        overlay.ends = endsOf(*route);
        overlay.bends = route->needs.bends;
    }
}

} // namespace stateyard::canvas
