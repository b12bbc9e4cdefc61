// Where states are on the canvas, given that each is placed relative to its parent, and how parents keep up.
#pragma once

#include "core/edit/edit.h"
#include "core/model/text_metrics.h"

namespace stateyard::edit {

int snapped(int coordinate);
Point snapped(Point point);
int snappedUp(int length);

// The canvas point from which a state's children are placed.
Point originOf(const Machine& machine, StateHandle state);
Box canvasBox(const Machine& machine, StateHandle state);
// Within its parent. Smaller than its view if it is collapsed.
Box drawnBox(const Machine& machine, const Metrics& metrics, StateHandle state);

// Pins are the label and the bends of a transition, where the user placed them.
void shiftPins(Transition& transition, Point offset);
void unpin(Transition& transition);

void shiftAnnotations(std::vector<Annotation>& annotations, Point offset);
// Moves a state together with the pins of its transitions.
void shiftInParent(Draft& draft, StateHandle state, Point offset);

// Moves states by hand. Pins go along if both ends of their transition do.
void moveStates(Draft& draft, const std::vector<StateHandle>& states, Point offset);

// Gives a state a new box within its parent. Its children stay where they are on the canvas.
void reshape(Draft& draft, StateHandle state, Box box);

// The least box, within the state's parent, that holds its children and heading. Empty for a leaf.
std::optional<Box> roomForChildren(const Machine& machine, const Metrics& metrics, StateHandle state);

void setCollapsed(Draft& draft, const Metrics& metrics, StateHandle state, bool collapsed);

// Grows every state that `changes` touched, and those around it, until text and children fit.
void growToFit(Draft& draft, const Metrics& metrics, const Edit& changes);

} // namespace stateyard::edit
