// Tells whether two machines behave the same in a game.
#pragma once

#include "core/model/machine.h"

namespace stateyard::edit {

// Equal for machines that differ only in their drawing, notes, stage and ids.
std::string behaviourOf(Machine machine);

// The two must have the same behaviour.
Machine withIdsOf(const Machine& other, Machine machine);

} // namespace stateyard::edit
