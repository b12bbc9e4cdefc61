// How likely a player is to reach a state, or a situation in which a condition holds.
#pragma once

#include "core/check/puzzle.h"
#include "core/explore/search_control.h"

namespace stateyard::odds {

// The random one picks evenly among the moves that change something.
enum class Player : std::uint8_t { Random, Best, Worst };

struct Query {
    check::Target target; // passing through a state counts
    Player player = Player::Random;
    std::optional<std::size_t> runs{}; // to sample even where the answer could be exact
};

// What the runs that reach the target take on average.
struct Effort {
    double moves = 0; // events that the player sends
    double seconds = 0;
};

struct Odds {
    double probability = 0;
    // If it was sampled, a 95 % interval.
    double low = 0;
    double high = 1;
    bool isExact = false;
    std::optional<Effort> effort{};
    std::size_t runs = 0;
    std::size_t unendedRuns = 0; // `low` takes these as lost, and `high` as won
    std::string whySampled{};    // unless that was asked for
    bool hasFaults = false;      // some runs have a run-time error

    // So many runs did not end that the truth may be well above `probability`.
    bool isLowerBound() const { return unendedRuns * 100 > runs; }
    bool isKnown() const { return isExact || runs > 0; }
};

// Or what is wrong with the machine or the guard.
Expected<Odds, std::string> oddsOf(const Machine& machine, const Query& query, const explore::SearchControl& control);

} // namespace stateyard::odds
