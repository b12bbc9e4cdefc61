// Lines states up and spaces them out, on the canvas, whatever their parents.
#pragma once

#include "core/edit/edit.h"
#include "core/model/polyline.h"
#include "core/model/text_metrics.h"

namespace stateyard::layout {

// Left, centre and right along x; top, middle and bottom along y.
enum class Anchor : std::uint8_t { Start, Middle, End };

// None of the states may lie inside another.
void align(edit::Draft& draft, const Metrics& metrics, const std::vector<StateHandle>& states, Axis axis,
           Anchor anchor);
// The outer two stay, and the gaps become equal.
void distribute(edit::Draft& draft, const Metrics& metrics, std::vector<StateHandle> states, Axis axis);

struct Snap {
    Point offset;
    std::vector<Box> guides; // a line through the boxes that it lines up with
};

// The move nearest to `wish` that lines the box up with another within `reach`, or else keeps it on the grid.
Snap snapMove(const Box& moving, Point wanted, const std::vector<Box>& others, int reach);

} // namespace stateyard::layout
