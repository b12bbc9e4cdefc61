// Turns one set of siblings into boxes, with gaps wide enough for their arrows and labels.
#pragma once

#include "core/layout/grid_search.h"

#include <optional>

namespace stateyard::layout {

constexpr int regionGap = 20;
constexpr Size leastGap{70, 60};
// Of arrow on show around a label.
constexpr int arrowStubs = 56;
// More siblings than these always stay in a grid, since the other ways are slow.
constexpr std::size_t mostOffGrid = 24;

struct Siblings {
    struct Member {
        Size size;
        bool stretches = false;         // it may be made larger, to match its row and column
        Size loopLabel{};               // the largest label of a transition to itself
        int roomBelow = 0;              // for the labels of a hub's arrows
        std::vector<Size> otherSizes{}; // that it can take, by tiling its own regions otherwise
    };
    struct End {
        int member = 0;
        std::optional<Box> inside{}; // from the member's corner, if the arrow ends at a state inside it
    };
    struct Arrow {
        End from;
        End to;
    };

    std::vector<Member> members;
    std::vector<Arrow> arrows; // one for each transition of the links
    std::vector<Link> links;
    std::vector<std::pair<int, int>> wires; // from one member to another
    int start = 0;
    int arrowsFromOutside = 0;
    Size widestOutsideLabel{};
    bool areRegions = false;
    bool areOutermost = false;
};

struct SiblingLayout {
    std::vector<Box> boxes; // from (0, 0)
    Size size;
    int margin = 0; // that arrows need around it
};

double areaOf(Size size);
// How far a window must zoom out to show it, roughly.
double spanOf(Size size);

enum class Effort : std::uint8_t { Quick, Thorough };

SiblingLayout arrange(const Siblings& siblings, Effort effort);

} // namespace stateyard::layout
