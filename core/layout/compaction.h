// Draws siblings of very unlike sizes together. A grid gives a large state one cell, and so has room for only one
// neighbour on each of its sides, far from where their arrows end.
#pragma once

#include "core/layout/sibling_layout.h"

namespace stateyard::layout {

// A search with a fixed seed, free of the grid, for short arrows and a small whole. It changes nothing unless that is
// clearly better.
void compactSiblings(const Siblings& siblings, SiblingLayout& arrangement);

} // namespace stateyard::layout
