#include "editor/canvas/minimap.h"

#include "editor/base/qt_conversions.h"
#include "editor/canvas/canvas_view.h"

#include <QMouseEvent>
#include <QPainter>

namespace stateyard::canvas {
namespace {

constexpr QSize mapSize(176, 120);
constexpr int margin = 10;

} // namespace

Minimap::Minimap(const document::Document& document, CanvasView& view)
    : QWidget(&view), document_(document), view_(view) {
    setAccessibleName("Minimap");
    resize(mapSize);
    setCursor(Qt::PointingHandCursor);
    hide();
    connect(&document, &document::Document::changed, &redrawSoon_, qOverload<>(&QTimer::start));
    connect(&document, &document::Document::topChanged, this, &Minimap::redraw);
    connect(&view, &CanvasView::viewMoved, this, &Minimap::followView);
    measure();
}

void Minimap::setWanted(bool wanted) {
    wanted_ = wanted;
    followView();
}

void Minimap::redrawSoon() {
    if (!redrawSoon_.isActive())
        redrawSoon_.start();
}

void Minimap::measure() {
    bounds_ = toQt(document_.diagram().bounds());
    const double scale = std::min((width() - 12) / bounds_.width(), (height() - 12) / bounds_.height());
    toMap_ = QTransform::fromTranslate(width() / 2.0, height() / 2.0)
                 .scale(scale, scale)
                 .translate(-bounds_.center().x(), -bounds_.center().y());
}

void Minimap::redraw() {
    measure();
    picture_ = {};
    followView();
}

void Minimap::followView() {
    move(view_.width() - width() - margin, view_.height() - height() - margin);
    setVisible(wanted_ && !toQt(view_.visibleArea()).contains(bounds_) && view_.width() > 3 * width() &&
               view_.height() > 4 * height());
    update();
}

void Minimap::paintEvent(QPaintEvent*) {
    const style::Theme& theme = style::Theme::current();
    if (picture_.isNull()) {
        picture_ = QPixmap(size() * devicePixelRatioF());
        picture_.setDevicePixelRatio(devicePixelRatioF());
        picture_.fill(Qt::transparent);
        QPainter small(&picture_);
        small.setTransform(toMap_);
        view_.diagramPainter().paint(small, document_.diagram().bounds(), render::Detail::ShapesOnly);
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.outline);
    painter.setBrush(theme.panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.drawPixmap(0, 0, picture_);
    painter.setPen(QPen(theme.accent, 1.5));
    painter.setBrush(style::withOpacity(theme.accent, 0.12F));
    painter.drawRect(toMap_.mapRect(toQt(view_.visibleArea())).intersected(QRectF(rect()).adjusted(2, 2, -2, -2)));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    view_.scrollBy(view_.viewport()->rect().center() - view_.mapFromScene(toMap_.inverted().map(event->position())));
}

void Minimap::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        picture_ = {};
}

} // namespace stateyard::canvas
