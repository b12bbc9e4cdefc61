// A random machine for a test of the checker, with the files that it uses.
#pragma once

#include "tests/support/machine_text.h"

namespace stateyard::reference {

struct CheckedMachine {
    std::string members;
    test::Parts parts{};
    // What the player can send, besides `pick`, by the manual's rules.
    std::vector<std::string> playerEvents{};

    std::string text() const;
};

// Three objects of two kinds, with variables and timers of their own, and wires between them.
CheckedMachine wiredLevel(std::uint32_t seed);

} // namespace stateyard::reference
