// How likely a player is to reach each state of a machine's own diagram.
#pragma once

#include "core/odds/odds.h"

namespace stateyard::odds {

struct HeatMap {
    std::map<StateHandle, double> chances{}; // none if they could not be worked out
    std::size_t runs = 0;                    // if they were sampled
    std::size_t unendedRuns = 0;             // which might have reached more
};

// The best and the worst player play for each state anew. The machine must have no errors.
HeatMap heatMapOf(const Machine& machine, Player player, const explore::SearchControl& control);

} // namespace stateyard::odds
