// Random machines for the ways of checking that do not list every situation.
#pragma once

#include <cstdint>
#include <string>

namespace stateyard::reference {

// Its members: counters, and inputs and fields whose ranges are narrow enough to be tried in full.
std::string numericMachine(std::uint32_t seed);
// Regions that take one event together, so that one can change what the guard of another has tested.
std::string racingMachine(std::uint32_t seed);
// Regions with final states, exit code, history, a set and a list, that signal to each other.
std::string wideMachine(std::uint32_t seed);

} // namespace stateyard::reference
