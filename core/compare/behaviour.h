// Finds out whether a player or the game can tell two versions of a machine apart.
#pragma once

#include "core/compare/comparison.h"
#include "core/explore/search_control.h"

namespace stateyard::compare {

struct Behaviour {
    enum class Result : std::uint8_t { Same, Different, Undecided };

    Result result = Result::Undecided;
    std::string sentence;
    // For the newer version, and as short as the search could find.
    explore::ScenarioLines scenario{};
};
constexpr std::array<std::string_view, 3> behaviourResultNames{"same", "different", "undecided"};

constexpr std::chrono::seconds usualTimeToCompare(3);

// They differ if the same inputs give other active states, other values of the variables that both have, or other
// calls, emitted events, random draws or run-time errors.
Behaviour compareBehaviour(const Comparison& comparison, const explore::SearchControl& control);

} // namespace stateyard::compare
