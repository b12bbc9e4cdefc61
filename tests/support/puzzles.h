// Machines whose number of situations is known, as the members of a machine file.
#pragma once

#include <string>

namespace stateyard::test {

// 2^count situations, each with `count` transitions.
std::string switchesMachine(int count);
// 3^discs situations. `Solved` is 2^discs - 1 moves away.
std::string hanoiMachine(int discs);

} // namespace stateyard::test
