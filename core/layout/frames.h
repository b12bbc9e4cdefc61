// Where states are on the canvas, given that each is placed relative to its parent, and how parents keep up.
#pragma once

#include "core/edit/edit.h"
#include "core/layout/metrics.h"

namespace stateyard {

int snapped(int coordinate);
Point snapped(Point point);
int snappedUp(int length);

// The canvas point from which a state's children are placed.
Point originOf(const Machine& machine, StateHandle state);
Box canvasBox(const Machine& machine, StateHandle state);

// Moves a state together with the labels that the user placed on its transitions.
void shiftInParent(Draft& draft, StateHandle state, Point offset);

// Moves states by hand. A placed label goes along if both ends of its transition do.
void moveStates(Draft& draft, const std::vector<StateHandle>& states, Point offset);

// Gives a state a new box within its parent. Its children stay where they are on the canvas.
void reshape(Draft& draft, StateHandle state, Box box);

// The least box, within the state's parent, that holds its children and heading. Empty for a leaf.
std::optional<Box> roomForChildren(const Machine& machine, const Metrics& metrics, StateHandle state);

// Grows every state that `changes` touched, and those around it, until text and children fit.
void growToFit(Draft& draft, const Metrics& metrics, const Edit& changes);

} // namespace stateyard
