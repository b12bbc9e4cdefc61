// Bounds every number that a machine can work out in ten million steps, to tell which operations may overflow.
// A step is one microstep or one update. Few guards are understood, so "may" can be wrong, but "cannot" is not.
#pragma once

#include "core/compile/context.h"

#include <unordered_set>

namespace stateyard::explore {

using OverflowChecks = std::unordered_set<const ir::Node*>;

// The module's checks for an overflow that may fail. `sentByGame` is by event.
OverflowChecks checksThatMayOverflow(const compile::Context& context, const ir::Module& module,
                                     const std::vector<bool>& sentByGame);

} // namespace stateyard::explore
