// The durations and weights that are written as numbers in a machine's code.
#pragma once

#include "core/edit/tunables.h"

namespace stateyard::edit {

// Several may have the same name.
std::vector<Tunable> numbersInCode(const Machine& machine);
// It keeps its unit.
void setNumberInCode(Draft& draft, const Tunable& tunable, double number);
// Moves a number from the code into a new constant, so that each use can have its own. Gives the constant's name.
std::string makeConstant(Draft& draft, const Tunable& tunable);

} // namespace stateyard::edit
