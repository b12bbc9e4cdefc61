// Random things for a game to do to a machine, and the trace that the runtime gives for them.
// The programs in players/ read the same commands, and must print the same trace.
#pragma once

#include "core/model/machine.h"

#include <map>

namespace stateyard::test {

struct Script {
    std::string commands;
    std::string trace;
    std::map<std::string, long> coverage{}; // how often the reference met each feature
};

// For a random machine, it can begin with a number of inputs on which the trace must be the reference interpreter's
// too; it throws if it is not. The rest also has mistakes of the game's, and calls from callbacks. It restores saves of
// the machine itself, of an edited copy, of `other`, and damaged ones.
Script scriptFor(const Machine& machine, const Machine& other, std::uint32_t seed, int length, int besideReference = 0);

} // namespace stateyard::test
