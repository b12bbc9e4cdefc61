// Where the wires between the ports of objects are drawn.
#pragma once

#include "core/route/diagram.h"
#include "editor/document/text_layout.h"

#include <QPainterPath>

namespace stateyard::document {

using WirePaths = std::map<TransitionHandle, QPainterPath>;

// A wire to an object that is hidden ends at the collapsed state around it.
WirePaths wirePathsOf(const Machine& machine, const TextLayout& text, const route::Diagram& diagram);
// With places on the canvas. None unless it is an object on show.
std::vector<Port> portsOf(const TextLayout& text, const route::Diagram& diagram, StateHandle state);
// From an output to an input.
QPainterPath wirePath(Point from, Point to);

} // namespace stateyard::document
