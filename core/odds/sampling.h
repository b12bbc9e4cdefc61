// Estimates the odds by playing many runs. With the same machine it plays the same runs.
#pragma once

#include "core/odds/policy.h"

namespace stateyard::odds {

// Both play fewer runs if they must stop.
Odds sample(const Policy& policy, std::size_t runs, const std::function<bool()>& mustStop);
// For a random player, on the real runtime. Without a state, the target is to break an invariant.
Odds sample(const explore::InstrumentedMachine& instrumented, std::optional<StateId> state, std::size_t runs,
            const std::function<bool()>& mustStop);

} // namespace stateyard::odds
