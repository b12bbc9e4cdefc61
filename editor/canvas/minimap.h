// Shows a small copy of the diagram in a corner of the canvas. Dragging on it scrolls.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/document/document.h"

#include <QPixmap>
#include <QWidget>

namespace stateyard::canvas {

class CanvasView;

class Minimap final : public QWidget {
public:
    Minimap(const document::Document& document, CanvasView& view);

    void setWanted(bool wanted);
    // However often it is asked, it does not put that off.
    void redrawSoon();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void measure();
    void redraw();
    void followView();

    const document::Document& document_;
    CanvasView& view_;
    QRectF bounds_;
    QTransform toMap_;
    QPixmap picture_;
    // Redrawing waits for a pause in editing, so that it never slows a drag.
    Debouncer redrawSoon_{150, [this] { redraw(); }};
    bool wanted_ = true;
};

} // namespace stateyard::canvas
