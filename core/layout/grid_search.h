// Gives each of a set of siblings a cell of a grid, so that linked ones are side by side and links seldom cross.
#pragma once

#include "core/model/geometry.h"

#include <vector>

namespace stateyard::layout {

// All the transitions between two siblings, either way, wherever inside them they start and end.
struct Link {
    int from = 0;
    int to = 0;
    int count = 0;
    Size widestLabel{};
    bool leadsOn = false; // `to` is first reached this way, so it should come to the right or below
};

struct GridSolution {
    std::vector<Point> cells;
    double meanLinkCost = 0; // 1 is a straight arrow to the next cell
};

// A local search with a fixed seed. `start` is drawn to the top left. The time taken is proportional to `rounds`.
GridSolution searchGrid(int count, const std::vector<Link>& links, int start, Size grid, int rounds);

} // namespace stateyard::layout
