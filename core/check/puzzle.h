// A machine that is made ready for a search for one target.
#pragma once

#include "core/model/machine.h"
#include "core/support/expected.h"
#include "stateyard/ids.h"

namespace stateyard::check {

using Target = std::variant<StateHandle, std::string>; // a state, or a guard

struct Puzzle {
    // A guard is sought as its only invariant, which is to be broken.
    Machine machine;
    std::optional<StateId> state;
};

// Or what is wrong with the machine or the guard.
Expected<Puzzle, std::string> puzzleOf(const Machine& machine, const Target& target);

} // namespace stateyard::check
