// Gives a place to every state that has none, in columns by distance from the initial state. The rest stay put.
#pragma once

#include "core/layout/metrics.h"

namespace stateyard {

constexpr Size usualStateSize{140, 60};

void placeMissingStates(Machine& machine, const Metrics& metrics);

} // namespace stateyard
