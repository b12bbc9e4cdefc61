// Finds the situations in which a player is stuck. One counts as proved only if no untried value could help.
#pragma once

#include "core/check/goals.h"
#include "core/explore/exploration.h"

namespace stateyard::check {

class Traps {
public:
    using Set = std::vector<bool>; // by situation

    struct Stuck {
        Set proved;
        Set suspected; // no way out was found, but not every value could be tried
    };

    Traps(const Goals& goals, const explore::Exploration& exploration);

    Stuck cutOffFrom(const Goal& goal);
    Set deadEnds();

private:
    explore::SituationFlags flagsOf(explore::Situation situation) const;
    Set where(const std::function<bool(explore::SituationFlags)>& holds) const;
    void addAllThatLeadTo(Set& set);
    Set restOf(Set set) const;

    const explore::Exploration& exploration_;
    Set inEnding_;
    std::vector<explore::Situation> predecessors_;
    std::vector<std::uint32_t> firstPredecessor_;
};

} // namespace stateyard::check
