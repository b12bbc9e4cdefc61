// One class for each thing that dragging on the canvas can do. Destroying a gesture unfinished cancels it.
#pragma once

#include "editor/canvas/canvas_view.h"
#include "editor/canvas/hit_test.h"

namespace stateyard::tools {

class InPlaceEditor;

struct ToolContext {
    document::Document& document;
    canvas::CanvasView& view;
    InPlaceEditor& inPlaceEditor;

    // A few screen pixels, in canvas units.
    int reach() const;
};

class Gesture {
public:
    Gesture(const ToolContext& context, Point start) : context_(context), start_(start) {}
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture();

    virtual void moveTo(Point point) = 0;
    virtual void finishAt(Point point) = 0;

protected:
    ToolContext context_;
    Point start_;
};

// state_gestures.cpp
// Moves the selected states, notes and frames. Dropping them on another state nests them in it.
std::unique_ptr<Gesture> moveGesture(const ToolContext& context, Point start);
// A state takes in the siblings that it is drawn round.
std::unique_ptr<Gesture> resizeGesture(const ToolContext& context, const canvas::Hit& corner);
// Adds the states inside a rectangle to the selection.
std::unique_ptr<Gesture> rubberBandGesture(const ToolContext& context, Point start);

// arrow_gestures.cpp
// Draws a transition. Dropping on empty space makes its target too.
std::unique_ptr<Gesture> connectGesture(const ToolContext& context, const canvas::Hit& border);
std::unique_ptr<Gesture> reconnectGesture(const ToolContext& context, const canvas::Hit& end);
std::unique_ptr<Gesture> labelGesture(const ToolContext& context, Point start, TransitionHandle transition);
// Moves a bend, or makes one where the arrow was grabbed.
std::unique_ptr<Gesture> bendGesture(const ToolContext& context, Point start, const canvas::Hit& hit);

// wire_gesture.cpp
// From a port to one of the other kind.
std::unique_ptr<Gesture> wireGesture(const ToolContext& context, const canvas::Hit& port);

} // namespace stateyard::tools
