// SCXML, both ways.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard {

// `name` is for a machine that has none.
Expected<Imported, ReadError> importScxml(std::string_view bytes, const std::string& name);
// Refuses only code that does not parse.
Expected<Exported, std::string> exportScxml(const Machine& machine);

} // namespace stateyard
