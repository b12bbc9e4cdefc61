// Tells a renamed variable, event, function or enum from one that was removed and another that was added.
#pragma once

#include "core/compare/renames.h"

namespace stateyard::compare {

// The two must have the same names for their states.
Renames findSymbolRenames(const Version& older, const Version& newer);

} // namespace stateyard::compare
