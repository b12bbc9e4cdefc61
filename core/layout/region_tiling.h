// Tiles a rectangle with regions of unlike sizes, which a grid would blow up to its widest column and tallest row.
#pragma once

#include "core/layout/arrangement.h"

namespace stateyard {

// The ways to do so by straight cuts that keep the regions in reading order, from the narrowest to the flattest.
// The time taken grows with the cube of their number.
std::vector<Arrangement> tilingsOf(const std::vector<Size>& regions, int gap);

} // namespace stateyard
