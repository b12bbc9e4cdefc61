// The checks that generated code makes on what the game gives it. The runtime takes values of any type, and so makes
// them as it runs.
#pragma once

#include "core/lower/context.h"

namespace stateyard::lower {

// Adds these entries:
//   set (of each variable) takes a value, and gives whether the variable now has it
//   accepts                takes a message, and gives whether its fields are sound
//   messageFor             takes an event, and gives a message whose fields are as near to zero as they can be
// It also has each result of a host function checked.
void addArgumentChecks(Context& context);

} // namespace stateyard::lower
