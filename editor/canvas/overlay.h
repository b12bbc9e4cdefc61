// Draws temporary things over the diagram: handles, drag feedback, the markers of a run, and the numbers of a heat map.
#pragma once

#include "core/model/geometry.h"

#include <QPointF>
#include <QSizeF>
#include <QString>

#include <optional>
#include <vector>

class QPainter;

namespace stateyard::canvas {

struct Overlay {
    struct Heat {
        Box box;
        double share = 0;
        QString text;

        bool operator==(const Heat&) const = default;
    };

    std::vector<Heat> heat;
    std::optional<Box> resizable; // its corners are handles
    std::vector<Point> ends;      // of the selected arrow: dragging one reconnects it
    std::vector<Point> bends;
    std::vector<Box> guides;
    std::optional<Point> connectHandle; // on a border, where dragging would start a transition
    std::optional<Box> dropTarget;      // the state that would take what is being dragged
    std::optional<Box> newStateOutline; // the state that dropping here would make
    std::optional<Box> rubberBand;
    std::optional<std::pair<Point, Point>> pendingArrow;
    std::optional<std::pair<Point, Point>> pendingWire; // from an output to an input
    std::vector<Point> freePorts;                       // where it could be dropped
    std::vector<QPointF> markers;
    std::vector<std::pair<Point, QString>> countdowns; // each at its centre
    std::vector<std::pair<Point, QString>> counts;     // of a game's instances, each at the top right corner of a state
    std::vector<std::pair<Point, QString>> innerStates; // of running uses, each at the middle of a bottom edge

    // `pixel` is the size of a screen pixel on the canvas.
    void paint(QPainter& painter, double pixel) const;
};

// On the screen.
QSizeF sizeOfPill(const QString& text);

} // namespace stateyard::canvas
