// Reads which states a game's instances are in, from what the live link sends, and counts the instances in each state.
#pragma once

#include "core/link/messages.h"
#include "stateyard/program.h"

namespace stateyard::simulate {

struct InstanceStates {
    link::InstanceNumber instance = 0;
    std::vector<StateId> leaves{}; // none until it has started
};

// Nothing if the message is for another version of the machine.
std::optional<std::vector<InstanceStates>> readInstanceStates(const Program& program,
                                                              const link::InstanceTable& census);

// From the number of instances in each leaf to the number in each state. Both are indexed by state.
std::vector<std::size_t> addUpToParents(const Program& program, std::vector<std::size_t> counts);

} // namespace stateyard::simulate
