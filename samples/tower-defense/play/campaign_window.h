// Shows the campaign in a window of its own.
#pragma once

#include "samples/tower-defense/world/game_data.h"

#include <iosfwd>

namespace stateyard::towers {

// Plays in a window until that is closed.
void playInWindow(GameData game, std::ostream& errors);

} // namespace stateyard::towers
