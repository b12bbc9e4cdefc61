// Bounds every number that a machine can work out in ten million steps, to tell which operations may overflow.
// A step is one microstep or one update. Few guards are understood, so "may" can be wrong, but "cannot" is not.
#pragma once

#include "core/compile/build.h"

#include <unordered_set>

namespace stateyard::explore {

using Operations = std::unordered_set<const Expr*>;

// Nodes of the build's own trees. `sentByGame` is by event.
Operations operationsThatMayOverflow(const Build& build, const std::vector<bool>& sentByGame);

} // namespace stateyard::explore
