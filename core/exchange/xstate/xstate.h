// XState machine configs as JSON: versions 4 and 5 in, version 5 out.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard {

// The name is for a config that has no `id`.
Expected<Imported, ReadError> importXState(std::string_view bytes, const std::string& name);

// Fails only for code that does not parse.
Expected<Exported, std::string> exportXState(const Machine& machine);

} // namespace stateyard
