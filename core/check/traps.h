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

    explicit Traps(const explore::Exploration& exploration) : exploration_(exploration) {}

    // A finished machine is never stuck. Without a required state, the goal is to finish.
    Stuck cutOffFrom(std::optional<StateId> requiredState);
    Set deadEnds();

private:
    Set where(const std::function<bool(explore::SituationFlags)>& holds) const;
    void addAllThatLeadTo(Set& set);
    Set restOf(Set set) const;

    const explore::Exploration& exploration_;
    std::vector<explore::Situation> predecessors_;
    std::vector<std::uint32_t> firstPredecessor_;
};

// Whether it has a final state at the top, or one in each region if it is parallel.
bool canFinish(const vm::Tables& tables, std::uint32_t state = 0);

} // namespace stateyard::check
