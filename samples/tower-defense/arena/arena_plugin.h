// The battle as a world for the editor.
#pragma once

#include "editor/world/world_plugin.h"

namespace stateyard::towers {

// A machine takes part through its key "x-tower-defense", which names its role.
std::shared_ptr<const world::WorldPlugin> makeArenaPlugin();

} // namespace stateyard::towers
