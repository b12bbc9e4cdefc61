// Draws one state, arrow or label from a plain description of it.
#pragma once

#include "core/layout/diagram.h"
#include "core/model/problem.h"
#include "editor/document/typesetter.h"

#include <QPainterPath>

class QPainter;

namespace stateyard {

// What comes and goes without an edit.
struct Marks {
    bool selected = false;
    bool lit = false; // an active state, or a transition being taken
    std::optional<Severity> problem{};

    bool operator==(const Marks&) const = default;
};

struct StateLook {
    StateFrame frame;
    TextBlock text;
    StateKind kind = StateKind::Plain;
    int depth = 0; // 0 is the machine's own card
    bool hasChildren = false;
    bool isRegion = false;
    std::vector<std::pair<Box, Marks>> markedRows{};

    QRectF bounds() const;
    void paint(QPainter& painter, const Marks& marks) const;
    bool operator==(const StateLook&) const = default;
};

struct ArrowLook {
    std::vector<Polyline> paths;

    QRectF bounds() const;
    void paint(QPainter& painter, const Marks& marks) const;
    bool operator==(const ArrowLook&) const = default;
};

struct LabelLook {
    Box box;
    TextBlock text;

    QRectF bounds() const;
    void paint(QPainter& painter, const Marks& marks) const;
    bool operator==(const LabelLook&) const = default;
};

QPainterPath roundedPath(const Polyline& points);
void paintArrowhead(QPainter& painter, QPointF from, QPointF tip, const QColor& colour);

} // namespace stateyard
