// The machines and the statistics, ready to fight with.
#pragma once

#include "samples/tower-defense/world/battle.h"

#include <filesystem>

namespace stateyard::towers {

struct Game {
    std::unique_ptr<UnitMachines> machines;
    Statistics statistics;
};

// An error names the file and the place.
Expected<Game, std::string> makeGame(const UnitMachines::Programs& programs,
                                     const Expected<std::string, ReadError>& statisticsText);
Expected<Game, std::string> loadGame(const std::filesystem::path& folder);

} // namespace stateyard::towers
