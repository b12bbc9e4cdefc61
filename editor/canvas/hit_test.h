// Finds the state, transition or handle under a point of the canvas.
#pragma once

#include "editor/document/document.h"

namespace stateyard::canvas {

struct Hit {
    enum class Zone : std::uint8_t {
        Canvas,
        Inside,  // a parent's empty space
        Heading, // a parent's heading, or any of a leaf
        Border,
        FoldButton,
        Corner, // of the one selected state, note or frame
        Label,
        Arrow,
        End,  // of the one selected arrow: 0 is at its source
        Bend, // of the one selected arrow
        Row,  // a transition that is a line of its source's heading
        Port, // of an object
        Wire,
        Annotation, // a note, or the title or the border of a frame
    };

    Zone zone = Zone::Canvas;
    StateHandle state = rootState;
    std::optional<TransitionHandle> transition{};
    Point nearest{};          // on the border, or the corner or the port itself
    std::size_t position = 0; // which end, bend or port
    std::optional<AnnotationRef> annotation{};

    Element element() const {
        if (annotation)
            return *annotation;
        return transition ? Element(*transition) : Element(state);
    }
};

// `reach` is how far off, in canvas units, still counts as on a line.
Hit hitTest(const document::Document& document, Point point, int reach);

// The innermost, topmost state at the point, or else the one shown. Those in `ignored`, and all inside them, do not
// count.
StateHandle stateAt(const document::Document& document, Point point, const std::vector<StateHandle>& ignored = {},
                    int reach = 0);

// The box of the one selected state, note or frame, if its corners can be dragged.
std::optional<Box> resizableBox(const document::Document& document);
std::vector<Point> endsOf(const route::Route& route);

} // namespace stateyard::canvas
