#pragma once

#include "runtime/vm/tables.h"

namespace stateyard {

// What a reloaded machine changes that the game's own code may go by: the order of fields and of an enum's values.
std::vector<std::string> surprisesForTheGame(const vm::Tables& before, const vm::Tables& after);

} // namespace stateyard
