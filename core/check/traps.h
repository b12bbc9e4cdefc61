// Finds the situations in which a player is stuck. One counts as proved only if no untried value could help.
#pragma once

#include "core/check/backward_search.h"
#include "core/check/goals.h"

namespace stateyard::check {

constexpr std::string_view notAllTrapsSought =
    "The check reached its limit of time or memory while it looked for soft-locks. To finish it, raise the limit.";

class Traps {
public:
    using Set = BackwardSearch::Set;

    struct Stuck {
        Set proved;
        Set suspected; // no way out was found, but not every value could be tried
    };

    Traps(const Goals& goals, const explore::Exploration& exploration);

    Stuck cutOffFrom(const Goal& goal);
    Set deadEnds();
    // Those from which a way to the goal was found.
    Set leadingTo(const Goal& goal);
    // Whether a limit kept it from looking at every situation. The traps that it has found are real all the same.
    bool wasCutShort() const { return search_.hasGuessed(); }

private:
    explore::SituationFlags flagsOf(explore::Situation situation) const;
    Set where(const std::function<bool(explore::SituationFlags)>& holds) const;
    void addStatesOf(const Goal& goal, Set& set) const;
    Set restOf(Set set) const;

    const explore::Exploration& exploration_;
    Set inEnding_;
    BackwardSearch search_{exploration_};
};

} // namespace stateyard::check
