// Two versions of a machine, instrumented so that a situation of the old one holds all that the new one needs from a
// saved game.
#pragma once

#include "core/explore/instrumented_machine.h"

namespace stateyard::check {

struct VersionPair {
    explore::InstrumentedMachine old;
    explore::InstrumentedMachine current;
    std::vector<std::string> limitations{};
};

// Or the first error of one of them.
Expected<VersionPair, Problem> instrumentVersions(const Machine& old, const Machine& current);

} // namespace stateyard::check
