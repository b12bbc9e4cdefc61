// The machines and the statistics, ready to fight with.
#pragma once

#include "samples/tower-defense/world/battle.h"

#include <filesystem>

namespace stateyard::towers {

struct GameData {
    std::unique_ptr<UnitMachines> machines;
    UnitStats statistics;
};

// An error names the file and the place.
Expected<GameData, std::string> makeGame(const UnitMachines::Programs& programs,
                                         const Expected<std::string, json::ReadError>& statisticsText);
Expected<GameData, std::string> loadGame(const std::filesystem::path& folder);

} // namespace stateyard::towers
