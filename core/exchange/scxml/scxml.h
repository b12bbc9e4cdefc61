// SCXML, both ways.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard::exchange::scxml {

// `name` is for a machine that has none.
Expected<format::Imported, json::ReadError> importScxml(std::string_view bytes, const std::string& name);
// Refuses only code that does not parse.
Expected<format::Exported, std::string> exportScxml(const Machine& machine);

} // namespace stateyard::exchange::scxml
