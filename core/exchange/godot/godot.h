// Imports the state charts and the animation state machines of a Godot scene.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard::exchange::godot {

// A scene or a resource, of Godot 3 or 4.
Expected<format::Imported, json::ReadError> importScene(std::string_view bytes, const std::string& name);

} // namespace stateyard::exchange::godot
