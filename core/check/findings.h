// Draws the conclusions from one exploration, each with a scenario that has been played for real.
#pragma once

#include "core/check/check.h"
#include "core/explore/exploration.h"

namespace stateyard::check {

// `machine` has its uses pasted in.
Verdict verdictOf(const Machine& machine, const explore::Exploration& exploration);

} // namespace stateyard::check
