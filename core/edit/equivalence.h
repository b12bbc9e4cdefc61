// Tells whether two machines behave the same in a game.
#pragma once

#include "core/model/machine.h"

namespace stateyard::edit {

// Equal for machines that differ only in their drawing, notes, stage and ids.
std::string behaviourOf(Machine machine);

// Whether each handle names the same part in both, and in the machines that they use.
bool haveSameHandles(const Machine& one, const Machine& other);

// The two must have the same behaviour.
Machine withIdsOf(const Machine& other, Machine machine);

} // namespace stateyard::edit
