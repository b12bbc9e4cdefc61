// Finds the shortest ways to a state, or to where a condition holds. A way's length is its number of events and of
// waits for a timer; what it sets, and what it has the game or random() answer, is free.
#pragma once

#include "core/check/puzzle.h"
#include "core/explore/search_control.h"

namespace stateyard::check {

struct SolveQuery {
    Target target; // a state must be one to rest in
    bool wantsAll = false;
    std::size_t maxSolutions = 1000;
    // The words of an instance of this very machine. Without them it begins before the start.
    std::vector<std::uint32_t> from{};
};

struct Solutions {
    explore::Completeness completeness; // as far as it had to look
    // Two ways differ in an event, its fields or the transitions taken.
    std::vector<explore::ScenarioLines> ways;
    bool hasMore = false;
    // If the state can be entered, but the machine never rests there.
    std::optional<explore::ScenarioLines> passingThrough;
    // The situations on all of the ways, if those were wanted and these are few.
    std::optional<Machine> unfolded;
};

// Or what is wrong with the machine or the guard.
Expected<Solutions, std::string> solve(const Machine& machine, const SolveQuery& query,
                                       const explore::SearchControl& control);

} // namespace stateyard::check
