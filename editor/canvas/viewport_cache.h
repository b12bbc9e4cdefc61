// Keeps the view's last picture, so that scrolling draws only the strips that come into view.
#pragma once

#include "editor/render/diagram_painter.h"

#include <QPixmap>

namespace stateyard::canvas {

class ViewportCache {
public:
    explicit ViewportCache(const render::DiagramPainter& diagram) : diagram_(diagram) {}

    void discard() { valid_ = false; }
    // The grid and the diagram, over all of a viewport of that size. The painter's transform maps the canvas to it.
    void paint(QPainter& painter, QSize viewport);

private:
    void draw(const QRect& pixels);

    const render::DiagramPainter& diagram_;
    QPixmap picture_;
    QTransform toViewport_;
    bool valid_ = false;
};

} // namespace stateyard::canvas
