// Plans scenarios that together take every transition that an exploration took.
#pragma once

#include "core/check/check.h"
#include "core/explore/exploration.h"

namespace stateyard {

// If one cannot be written, that is added to the limitations.
Cover coverOf(const Machine& machine, const explore::Exploration& exploration, Completeness& completeness);

} // namespace stateyard
