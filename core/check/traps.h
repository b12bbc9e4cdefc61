// Finds the situations in which a player is stuck. One counts as proved only if no untried value could help.
#pragma once

#include "core/explore/exploration.h"

namespace stateyard::check {

class Traps {
public:
    using Set = std::vector<bool>; // by situation

    struct Stuck {
        Set proved;
        Set suspected; // no way out was found, but not every value could be tried
    };

    // `machine` has its uses pasted in.
    Traps(const Machine& machine, const explore::Exploration& exploration);

    // Whether the machine can finish, or has a state that is marked as an ending.
    bool hasEnd() const { return hasEnd_; }

    // A machine that has finished, or is in an ending, is never stuck. Without a required state, that is the goal.
    Stuck cutOffFrom(std::optional<StateId> requiredState);
    Set deadEnds();

private:
    explore::SituationFlags flagsOf(explore::Situation situation) const;
    Set where(const std::function<bool(explore::SituationFlags)>& holds) const;
    void addAllThatLeadTo(Set& set);
    Set restOf(Set set) const;

    const explore::Exploration& exploration_;
    Set inEnding_;
    std::vector<StateId> endings_;
    bool hasEnd_;
    std::vector<explore::Situation> predecessors_;
    std::vector<std::uint32_t> firstPredecessor_;
};

// Whether it, or a state around it, is marked as one.
bool isInEnding(const Machine& machine, StateHandle state);

// Whether it has a final state at the top, or one in each region if it is parallel.
bool canFinish(const vm::Tables& tables, std::uint32_t state = 0);

} // namespace stateyard::check
