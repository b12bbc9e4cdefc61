// What a player must always be able to reach.
#pragma once

#include "core/explore/instrumented_machine.h"

namespace stateyard::check {

// Passing through one of its states counts.
struct Goal {
    std::optional<StateId> required; // without one, it is to finish or to reach an ending
    std::vector<StateId> states;
    std::string name; // for messages
};

struct Goals {
    // `machine` has its uses pasted in.
    Goals(const Machine& machine, const explore::InstrumentedMachine& instrumented);

    // Finished, or in an ending. Nobody is stuck there.
    bool isOver(const vm::Word* words) const;
    bool isAt(const Goal& goal, const vm::Word* words) const;
    // The designer has silenced dead ends there.
    bool isAcceptedEnd(const vm::Word* words) const { return isInAny(acceptedEnds, words); }
    bool isInAny(std::span<const StateId> states, const vm::Word* words) const;
    // Of all goals, in order.
    std::vector<StateId> states() const;

    const vm::Tables& tables;
    std::vector<Goal> all;
    std::vector<StateId> endings;
    std::vector<StateId> acceptedEnds;
};

// Whether it, or a state around it, is marked as one.
bool isInEnding(const Machine& machine, StateHandle state);

// Whether it has a final state at the top, or one in each region if it is parallel.
bool canFinish(const vm::Tables& tables, std::uint32_t state = 0);

} // namespace stateyard::check
