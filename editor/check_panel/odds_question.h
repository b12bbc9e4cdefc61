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
};

struct OddsAnswer {
    OddsQuestion question;
    odds::Odds odds{};
    odds::HeatMap heatMap{};
    std::vector<odds::Odds> swept{};
    std::string sweepError{};
};

// The machine must have no errors. `known` is an earlier answer about the same machine, whose parts may still do.
OddsAnswer answerOf(const Machine& machine, const OddsQuestion& question, const std::optional<OddsAnswer>& known,
                    const explore::SearchControl& control);

} // namespace stateyard::check_panel
