// Estimates the odds by playing many runs. With the same machine it plays the same runs.
#pragma once

#include "core/odds/policy.h"

namespace stateyard::odds {

// Both play fewer runs if they must stop.
Odds sample(const Policy& policy, std::size_t runs, const std::function<bool()>& mustStop);
// For a random player, on the real runtime. Without a state, the target is to break an invariant.
Odds sample(const explore::InstrumentedMachine& instrumented, std::optional<StateId> state, std::size_t runs,
            const std::function<bool()>& mustStop);

struct Visits {
    std::map<StateId, double> shares; // of the runs that enter each state
    std::size_t runs = 0;
    std::size_t unendedRuns = 0;
};

// For a random player. A run ends once it has entered all the states, which are in order.
Visits sampleVisits(const explore::InstrumentedMachine& instrumented, std::span<const StateId> states, std::size_t runs,
                    const std::function<bool()>& mustStop);

} // namespace stateyard::odds
