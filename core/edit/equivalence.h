// Tells whether two machines are the same to a game.
#pragma once

#include "core/model/machine.h"

namespace stateyard {

// Equal for machines that differ only in their drawing, notes, stage and ids.
std::string behaviourOf(Machine machine);

// The two must have the same behaviour.
Machine withIdsOf(const Machine& other, Machine machine);

} // namespace stateyard
