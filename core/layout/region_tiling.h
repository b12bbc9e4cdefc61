// Tiles a rectangle with regions of unlike sizes, which a grid would blow up to its widest column and tallest row.
// The cuts are straight, and keep the regions in reading order.
#pragma once

#include "core/layout/sibling_layout.h"

namespace stateyard::layout {

// The sizes that they can be tiled to, from the narrowest to the flattest. None if the siblings are no regions, are too
// many, or need room for arrows between them.
std::vector<Size> tiledSizesOf(const Siblings& siblings, int margin);
// Fills the room. Nothing if none of those sizes fits in it.
std::optional<SiblingLayout> tileInto(const Siblings& siblings, int margin, Size room);

} // namespace stateyard::layout
