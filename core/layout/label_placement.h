// Finds a clear spot for a transition's label, and the shape of a self-transition's loop.
#pragma once

#include "core/layout/path_search.h"

namespace stateyard {

// On the path if there is room, else beside it. `around` holds what the label should not cover.
Box placeLabel(const Polyline& path, Size label, const PathRequest& around);

// A loop on the side of the state that faces `label`. The label is moved onto it.
Polyline loopThrough(const Box& state, Point& label);

// Where the label of a loop on that state covers least.
Point placeLoopLabel(const Box& state, Size label, const PathRequest& around);

} // namespace stateyard
