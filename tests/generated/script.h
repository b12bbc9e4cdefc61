// Random things for a game to do to a machine, and the trace that the runtime gives for them.
// The programs in players/ read the same commands, and must print the same trace.
#pragma once

#include "core/model/machine.h"

namespace stateyard::test {

struct Script {
    std::string commands;
    std::string trace;
};

// It restores saves of the machine itself, of an edited copy, of `other`, and damaged ones.
Script scriptFor(const Machine& machine, const Machine& other, std::uint32_t seed, int length);

} // namespace stateyard::test
