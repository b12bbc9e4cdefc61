// The edits that menus, panels and the canvas have in common. Each is one undo step, and selects what it makes.
#pragma once

#include "editor/document/document.h"

namespace stateyard::document {

// Whether a box on the canvas keeps off the parent's children and notes, and off the edges of its frames.
bool isClear(const Document& document, StateHandle parent, const Box& box);
// Straight to the right of `wish` or straight below it, with `gap` between it and every other child and note.
Point clearSpot(const Document& document, StateHandle parent, Point wish, Size size, Size gap);
// `centre` is on the canvas. These give nothing if the parent cannot take the state.
std::optional<StateHandle> addState(Document& document, StateHandle parent, Point centre, StateKind kind,
                                    EditSeries series);
// In a clear spot near `wish`, or near the parent's top left corner.
std::optional<StateHandle> addStateNear(Document& document, StateHandle parent, std::optional<Point> wish,
                                        StateKind kind, EditSeries series);

// Without a target it is a line inside its source.
TransitionHandle addTransition(Document& document, StateHandle source, std::optional<StateHandle> target,
                               EditSeries series);

void addDeclaration(Document& document, Section section);
void makeInitial(Document& document, StateHandle state);
void deleteSelection(Document& document);
// Among the transitions that it competes with: -1 tries it sooner.
void shiftPriority(Document& document, TransitionHandle transition, int by);

// Where the user's text is refused, these give the reason and change nothing.
std::optional<std::string> renameState(Document& document, StateHandle state, const std::string& name,
                                       EditSeries series);
std::optional<std::string> relabel(Document& document, TransitionHandle transition, const std::string& line,
                                   EditSeries series);
// A guarded transition goes ahead of an unguarded one that would always beat it.
void setLabelled(edit::Draft& draft, TransitionHandle transition, const Transition& labelled);

} // namespace stateyard::document
