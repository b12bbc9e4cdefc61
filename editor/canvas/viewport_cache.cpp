#include "editor/canvas/viewport_cache.h"

#include <QPainter>

namespace stateyard::canvas {
namespace {

constexpr int dotSpacing = 20;
constexpr double minZoomForDots = 0.6;

// Whole pixels on the screen: smoothed dots would cost more than the diagram.
void paintGrid(QPainter& painter, const QRect& area, const QTransform& toViewport) {
    const QColor colour = style::Theme::current().gridDot;
    const int side = toViewport.m11() < 0.8 ? 1 : 2;
    for (int y = area.top() / dotSpacing * dotSpacing - dotSpacing; y <= area.bottom(); y += dotSpacing) {
        for (int x = area.left() / dotSpacing * dotSpacing - dotSpacing; x <= area.right(); x += dotSpacing)
            painter.fillRect(QRect(toViewport.map(QPoint(x, y)), QSize(side, side)), colour);
    }
}

} // namespace

void ViewportCache::draw(const QRect& pixels) {
    const double ratio = picture_.devicePixelRatio();
    const QRect part = QTransform::fromScale(1 / ratio, 1 / ratio).mapRect(QRectF(pixels)).toAlignedRect();
    const QRect area = toViewport_.inverted().mapRect(QRectF(part).adjusted(-2, -2, 2, 2)).toAlignedRect();
    QPainter painter(&picture_);
    painter.setClipRect(part);
    painter.fillRect(part, style::Theme::current().canvas);
    if (toViewport_.m11() >= minZoomForDots)
        paintGrid(painter, area, toViewport_);
    painter.setTransform(toViewport_);
    diagram_.paint(painter, {area.x(), area.y(), area.width(), area.height()});
}

void ViewportCache::paint(QPainter& painter, QSize viewport) {
    if (viewport.isEmpty())
        return;
    const double ratio = painter.device()->devicePixelRatioF();
    const QTransform before = std::exchange(toViewport_, painter.worldTransform());
    const QPointF shift = QPointF(toViewport_.dx() - before.dx(), toViewport_.dy() - before.dy()) * ratio;
    if (picture_.size() != viewport * ratio || picture_.devicePixelRatio() != ratio) {
        picture_ = QPixmap(viewport * ratio);
        picture_.setDevicePixelRatio(ratio);
        valid_ = false;
    }
    QRegion stale = picture_.rect();
    if (std::exchange(valid_, true) && before.m11() == toViewport_.m11() && shift == QPointF(shift.toPoint())) {
        stale = {};
        picture_.scroll(shift.toPoint().x(), shift.toPoint().y(), picture_.rect(), &stale);
    }
    for (const QRect& strip : stale)
        draw(strip);
    painter.setWorldMatrixEnabled(false);
    painter.drawPixmap(0, 0, picture_);
    painter.setWorldMatrixEnabled(true);
}

} // namespace stateyard::canvas
