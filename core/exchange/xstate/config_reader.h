// Reads an XState config as a machine.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard::xstate {

// `declared` has the types that came with one of Stateyard's own exports, whose names are then read as code.
Expected<Imported, ReadError> readConfig(const Json& config, const std::string& name, const Machine* declared);

} // namespace stateyard::xstate
