// Displays the diagram, with zoom, scrolling and the overlay. `tools/` interprets the input.
#pragma once

#include "editor/canvas/minimap.h"
#include "editor/canvas/overlay.h"
#include "editor/canvas/viewport_cache.h"

#include <QGraphicsView>

namespace stateyard::canvas {

class CanvasView final : public QGraphicsView {
    Q_OBJECT

public:
    using Box = stateyard::Box; // not QFrame's enumerator

    explicit CanvasView(const document::Document& document);

    const render::DiagramPainter& diagramPainter() const { return painter_; }
    void mark(render::DiagramPainter::Layer layer, std::set<Element> elements);
    void markInside(render::DiagramPainter::InnerElements active);
    void markHeat(render::DiagramPainter::Heat heat);
    void markChanges(compare::ChangeMarks changes);
    Minimap& minimap() { return minimap_; }
    const Overlay& overlay() const { return overlay_; }
    // Repaints afterwards.
    Overlay& editOverlay();

    double zoom() const { return transform().m11(); }
    // Keeps the canvas point under `anchor`, a point of the viewport, where it is.
    void zoomBy(double factor, QPoint anchor);
    void zoomBy(double factor) { zoomBy(factor, viewport()->rect().center()); }
    void scrollBy(QPoint pixels);
    // Shows the whole diagram, and keeps it so while the view is resized, until the user scrolls, zooms or edits.
    void fit();
    bool isFitted() const { return fitted_; }
    void showAround(Point centre, double wantedZoom);
    void bringIntoView(const Element& element);

    Point toCanvas(QPoint viewportPoint) const;
    QRect toViewport(const Box& box) const;
    Box visibleArea() const;

signals:
    void viewMoved();
    // By the user, or to show them something that they asked for.
    void scrolled();

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void redraw();
    void followSelection();

    const document::Document& document_;
    render::DiagramPainter painter_;
    ViewportCache picture_{painter_};
    QGraphicsScene scene_;
    Overlay overlay_;
    Minimap minimap_;
    bool fitted_ = true;
};

} // namespace stateyard::canvas
