// Turns one set of siblings into boxes, with gaps wide enough for their arrows and labels.
#pragma once

#include "core/layout/grid_search.h"

namespace stateyard {

struct Siblings {
    struct Member {
        Size size;
        bool stretches = false; // it may be made larger, to match its row and column
        Size loopLabel{};       // the largest label of a transition to itself
    };

    std::vector<Member> members;
    std::vector<Link> links;
    int start = 0;
    int arrowsFromOutside = 0;
    Size widestOutsideLabel{};
    bool areRegions = false;
    bool areOutermost = false;
};

struct Arrangement {
    std::vector<Box> boxes; // from (0, 0)
    Size size;
    int margin = 0; // that arrows need around it
};

enum class Effort : std::uint8_t { Quick, Thorough };

Arrangement arrange(const Siblings& siblings, Effort effort);

} // namespace stateyard
