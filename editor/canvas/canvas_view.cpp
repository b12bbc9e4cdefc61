#include "editor/canvas/canvas_view.h"

#include "editor/run/playback.h"
#include "editor/style/qt_text.h"
#include "editor/style/theme.h"

#include <QEasingCurve>
#include <QScrollBar>
#include <QWheelEvent>

#include <cmath>

namespace stateyard {
namespace {

constexpr double leastZoom = 0.02;
constexpr double mostZoom = 4;
constexpr double mostFittedZoom = 1.15;
constexpr double canvasReach = 5e6;
constexpr int dotSpacing = 20;

} // namespace

CanvasView::CanvasView(const Document& document, const Playback& playback) : document_(document), scene_(document) {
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
    connect(&document, &Document::changed, this, [this] {
        fitted_ = false;
        followSelection();
    });
    connect(&document, &Document::selectionChanged, this, &CanvasView::followSelection);
    connect(&document, &Document::revealed, this, [this](const Place& place) { bringIntoView(place.element); });
    connect(&playback, &Playback::advanced, this, [this, &playback] { followPlayback(playback); });
}

Overlay& CanvasView::editOverlay() {
    viewport()->update();
    return overlay_;
}

void CanvasView::zoomBy(double factor, QPoint anchor) {
    const QPointF held = mapToScene(anchor);
    const double wanted = std::clamp(zoom() * factor, leastZoom, mostZoom);
    setTransform(QTransform::fromScale(wanted, wanted));
    scrollBy(anchor - mapFromScene(held));
}

void CanvasView::scrollBy(QPoint pixels) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
    fitted_ = false;
    emit viewMoved();
}

void CanvasView::fit() {
    const bool isEmpty = document_.machine()[rootState].children.empty();
    const QRectF all = toQt(document_.diagram().bounds.grownBy(24));
    const QSizeF room = viewport()->size();
    const double wanted = isEmpty ? 1
                                  : std::clamp(std::min(room.width() / all.width(), room.height() / all.height()),
                                               leastZoom, mostFittedZoom);
    setTransform(QTransform::fromScale(wanted, wanted));
    centerOn(isEmpty ? QRectF(all.topLeft(), room).center() : all.center());
    fitted_ = true;
    emit viewMoved();
}

void CanvasView::bringIntoView(const Element& element) {
    const auto box = boxOf(element);
    if (!box)
        return;
    constexpr double readableZoom = 0.5;
    if (zoom() < readableZoom)
        zoomBy(1 / zoom());
    // Of a large state, the corner with its name.
    const QRect wanted = toViewport({box->x, box->y, std::min(box->w, 400), std::min(box->h, 200)});
    if (!viewport()->rect().contains(wanted))
        scrollBy(viewport()->rect().center() - wanted.center());
}

Point CanvasView::toCanvas(QPoint viewportPoint) const {
    const QPoint point = mapToScene(viewportPoint).toPoint();
    return {point.x(), point.y()};
}

QRect CanvasView::toViewport(const Box& box) const {
    return mapFromScene(toQt(box)).boundingRect();
}

std::optional<Box> CanvasView::boxOf(const Element& element) const {
    const Diagram& diagram = document_.diagram();
    if (const auto* state = std::get_if<StateHandle>(&element))
        return diagram.states.at(*state).box;
    const auto* transition = std::get_if<TransitionHandle>(&element);
    if (transition == nullptr)
        return std::nullopt;
    if (const auto route = diagram.routes.find(*transition); route != diagram.routes.end())
        return route->second.label;
    const StateHandle source = document_.machine()[*transition].source;
    const Box& around = diagram.states.at(source).box;
    for (const auto& [handle, row] : document_.typesetter().setHeading(source, around.w).rows) {
        if (handle == *transition)
            return row.movedBy(around.corner());
    }
    return std::nullopt;
}

void CanvasView::drawBackground(QPainter* painter, const QRectF& area) {
    const Theme& theme = Theme::current();
    painter->fillRect(area, theme.canvas);
    if (zoom() < 0.45)
        return;
    // Whole pixels on the screen: smoothed dots would cost more than the diagram.
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing, false);
    const QTransform toScreen = painter->worldTransform();
    painter->resetTransform();
    const int side = zoom() < 0.8 ? 1 : 2;
    const QRect whole = area.toAlignedRect();
    for (int y = whole.top() / dotSpacing * dotSpacing; y <= whole.bottom(); y += dotSpacing) {
        for (int x = whole.left() / dotSpacing * dotSpacing; x <= whole.right(); x += dotSpacing)
            painter->fillRect(QRect(toScreen.map(QPoint(x, y)), QSize(side, side)), theme.gridDot);
    }
    painter->restore();
}

void CanvasView::drawForeground(QPainter* painter, const QRectF&) {
    overlay_.paint(*painter, 1 / zoom());
    if (!document_.machine()[rootState].children.empty())
        return;
    painter->resetTransform();
    painter->setFont(textFont(16));
    painter->setPen(Theme::current().quietText);
    painter->drawText(viewport()->rect(), Qt::AlignCenter,
                      "Double-click anywhere to add a state.\n\nThen drag from its edge to connect it.");
}

void CanvasView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (fitted_)
        fit();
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
    const std::vector<StateHandle> states = document_.selectedStates();
    editOverlay().resizable = states.size() == 1 ? boxOf(states.front()) : std::nullopt;
}

void CanvasView::followPlayback(const Playback& playback) {
    const std::vector<StateHandle> active = playback.activeStates();
    std::set<Element> lit(active.begin(), active.end());
    std::vector<QPointF> markers;
    const double eased = QEasingCurve(QEasingCurve::InOutSine).valueForProgress(playback.progress());
    for (const TransitionHandle transition : playback.travelling()) {
        lit.insert(transition);
        if (const auto route = document_.diagram().routes.find(transition); route != document_.diagram().routes.end()) {
            for (const Polyline& path : route->second.paths)
                markers.push_back(roundedPath(path).pointAtPercent(eased));
        }
    }
    scene_.light(std::move(lit));
    if (markers != overlay_.markers)
        editOverlay().markers = std::move(markers);
}

} // namespace stateyard
