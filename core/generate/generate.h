// A machine as source code that needs no library: its intermediate form, printed, and a support file.
#pragma once

#include "core/format/conversion.h"
#include "core/support/expected.h"

namespace stateyard::generate {

// The error says why the machine cannot run.
Expected<format::Exported, std::string> generateCpp(const Machine& machine);
Expected<format::Exported, std::string> generateCSharp(const Machine& machine);

} // namespace stateyard::generate
