// Reads an XState config as a machine.
#pragma once

#include "core/exchange/xstate/json_tree.h"
#include "core/format/conversion.h"

namespace stateyard::exchange::xstate {

// `declared` has the types that came with one of Stateyard's own exports, whose names are then read as code.
Expected<format::Imported, json::ReadError> readConfig(const Json& config, const std::string& name,
                                                       const Machine* declared);

} // namespace stateyard::exchange::xstate
