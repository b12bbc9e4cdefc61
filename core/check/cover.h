// Scenarios that between them take every transition that an exploration saw taken.
#pragma once

#include "core/check/check.h"
#include "core/explore/exploration.h"

namespace stateyard {

// If one cannot be written, that is added to the doubts.
Cover coverOf(const Machine& machine, const explore::Exploration& exploration, Completeness& completeness);

} // namespace stateyard
