// Arranges objects so that their wires run from left to right.
#pragma once

#include "core/layout/sibling_layout.h"
#include "core/model/machine.h"

namespace stateyard::layout {

// The two objects of each wire that has one at both ends.
std::vector<std::pair<StateHandle, StateHandle>> wiredObjects(const Machine& machine);

// Members that are wired together form a block of columns, and the blocks are packed from the top.
SiblingLayout arrangeByWires(const Siblings& siblings);

} // namespace stateyard::layout
