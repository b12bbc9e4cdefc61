// Lines boxes up and spaces them out.
#pragma once

#include "core/model/polyline.h"
#include "core/model/text_metrics.h"

namespace stateyard::layout {

// Left, centre and right along x; top, middle and bottom along y.
enum class Anchor : std::uint8_t { Start, Middle, End };

// These give a move for each box. Middles meet on a multiple of `grid`.
std::vector<Point> alignmentMoves(const std::vector<Box>& boxes, Axis axis, Anchor anchor, int grid);
// The outer two stay, and the gaps become equal.
std::vector<Point> distributionMoves(const std::vector<Box>& boxes, Axis axis);

struct Snap {
    Point offset;
    std::vector<Box> guides; // a line through the boxes that it lines up with
};

// The move nearest to `wish` that lines the box up with another within `reach`, or else keeps it on the grid.
Snap snapMove(const Box& moving, Point wanted, const std::vector<Box>& others, int reach);

} // namespace stateyard::layout
