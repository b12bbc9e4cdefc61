// What lies under a point of the canvas.
#pragma once

#include "editor/document/document.h"

namespace stateyard {

struct Hit {
    enum class Zone : std::uint8_t {
        Canvas,
        Inside,  // a parent's open space
        Heading, // a parent's heading, or any of a leaf
        Border,
        Corner, // of the one selected state
        Label,  // or the arrow that it is on
        Row,    // a transition that is a line of its source's heading
    };

    Zone zone = Zone::Canvas;
    StateHandle state = rootState;
    std::optional<TransitionHandle> transition{};
    Point nearest{}; // on the border, or the corner itself

    Element element() const { return transition ? Element(*transition) : Element(state); }
};

// `reach` is how far off, in canvas units, still counts as on a line.
Hit hitTest(const Document& document, Point point, int reach);

// The innermost, topmost state at the point, or the machine. Those in `ignored`, and all inside them, do not count.
StateHandle stateAt(const Document& document, Point point, const std::vector<StateHandle>& ignored = {}, int reach = 0);

} // namespace stateyard
