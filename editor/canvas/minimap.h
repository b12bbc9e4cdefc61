// The whole diagram in small, in a corner of the canvas, whenever some of it is out of view. Dragging on it scrolls.
#pragma once

#include <QPixmap>
#include <QTimer>
#include <QWidget>

namespace stateyard {

class CanvasView;
class Document;

class Minimap final : public QWidget {
public:
    Minimap(const Document& document, CanvasView& view);

    void setWanted(bool wanted);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void measure();
    void redraw();
    void followView();

    const Document& document_;
    CanvasView& view_;
    QRectF bounds_;
    QTransform toMap_;
    QPixmap picture_;
    QTimer redrawSoon_;
    bool wanted_ = true;
};

} // namespace stateyard
