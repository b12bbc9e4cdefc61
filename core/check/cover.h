// Plans scenarios that together take every transition that an exploration took.
#pragma once

#include "core/check/check.h"
#include "core/explore/exploration.h"

namespace stateyard::check {

// If one cannot be written, that is added to the limitations.
CoveringScenarios coverOf(const Machine& machine, const explore::Exploration& exploration,
                          explore::Completeness& completeness);

} // namespace stateyard::check
