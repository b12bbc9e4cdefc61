// A machine as source code that needs no library. The machine's members and the library's are written in one dialect,
// those that nothing uses are dropped, and the rest is spelt in the language asked for.
#pragma once

#include "core/format/conversion.h"
#include "core/support/expected.h"

namespace stateyard {

// The error says why the machine cannot run.
Expected<Exported, std::string> generateCpp(const Machine& machine);
Expected<Exported, std::string> generateCSharp(const Machine& machine);

} // namespace stateyard
