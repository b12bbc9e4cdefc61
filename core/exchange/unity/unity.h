// Imports the Animator controllers of Unity.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard::exchange::unity {

// The name is for a controller that has none.
Expected<format::Imported, json::ReadError> importAnimatorController(std::string_view bytes, const std::string& name);

} // namespace stateyard::exchange::unity
