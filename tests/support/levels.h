// Levels of many objects, as the members of a machine. Each can always be won, unless `withTrap` adds one way to lose.
#pragma once

#include <string>

namespace stateyard::test {

// Each lever opens its gate. All levers are drawn before all gates.
std::string leversLevel(int pairs, bool withTrap = false);
// Each door needs the key that lies behind the door before it, and each room has a torch to light.
std::string keysLevel(int doors, bool withTrap = false);
// Lamps draw on one store of power, which is enough for half of them.
std::string powerLevel(int lamps, bool withTrap = false);
// A guard walks through ten rooms on a timer. A chest opens only while he is elsewhere, and he shuts one again.
std::string guardLevel(int chests, bool withTrap = false);

} // namespace stateyard::test
