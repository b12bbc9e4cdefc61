// What the designer asks about the odds of one state, and the answer.
#pragma once

#include "core/odds/heat_map.h"
#include "core/odds/sweep.h"

namespace stateyard::check_panel {

struct OddsQuestion {
    StateHandle state;
    odds::Player player = odds::Player::Random;
    bool wantsHeatMap = false;
    std::optional<odds::Sweep> sweep{};

    bool operator==(const OddsQuestion&) const = default;
};

struct OddsAnswer {
    OddsQuestion question;
    odds::Odds odds{};
    odds::HeatMap heatMap{};
    std::vector<odds::Odds> swept{};
    std::string sweepError{};
    double sweptValue = 0; // that the machine has now
    std::string use{};     // whose values the machine had, if any
};

// The machine must have no errors. `known` is an earlier answer about the same machine, whose parts may still do.
OddsAnswer answerOf(const Machine& machine, const OddsQuestion& question, const std::optional<OddsAnswer>& known,
                    const explore::SearchControl& control);

} // namespace stateyard::check_panel
