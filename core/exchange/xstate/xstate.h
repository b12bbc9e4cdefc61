// XState machine configs as JSON: versions 4 and 5 in, version 5 out.
#pragma once

#include "core/exchange/xstate/json_tree.h"
#include "core/format/conversion.h"

namespace stateyard::exchange::xstate {

// The name is for a config that has no `id`.
Expected<format::Imported, json::ReadError> importXState(std::string_view bytes, const std::string& name);

// Fails only for code that does not parse.
Expected<format::Exported, std::string> exportXState(const Machine& machine);

} // namespace stateyard::exchange::xstate
