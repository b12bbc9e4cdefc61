// Looks for errors by playing at random. It goes on from the situations that it has seldom met, so it gets deep into a
// machine that is far too large to search. It proves nothing. With the same machine, it plays the same runs.
#pragma once

#include "core/explore/run_shrinker.h"

namespace stateyard::explore {

// One run for each symptom. It ends when it has long met nothing new, or at the control's limit of time.
// The control's progress is told of each symptom.
std::vector<FailingRun> playAtRandom(const InstrumentedMachine& instrumented, const SearchControl& control,
                                     const LostGoalTest& lostGoals = {});

} // namespace stateyard::explore
