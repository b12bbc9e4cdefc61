// XState stops taking an `always` that changes nothing until the next event. Here it would be taken without end.
#pragma once

#include "core/exchange/xstate/import_context.h"

namespace stateyard::exchange::xstate {

// Gives each state that has such an `always` a variable, which the `always` sets and any other step clears.
void addAlwaysFlags(ImportContext& importer);
// For an export, since XState needs none. Nothing if it has none, or if other code has come to use one.
std::optional<Machine> withoutAlwaysFlags(const Machine& flagged);

} // namespace stateyard::exchange::xstate
