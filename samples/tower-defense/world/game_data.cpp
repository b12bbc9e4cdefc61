#include "samples/tower-defense/world/game_data.h"

#include "core/format/machine_file.h"
#include "stateyard/load.h"

#include <fmt/format.h>

namespace stateyard::towers {

Expected<GameData, std::string> makeGame(const UnitMachines::Programs& programs,
                                         const Expected<std::string, json::ReadError>& statisticsText) {
    auto machines = UnitMachines::bind(programs);
    if (!machines)
        return machines.error();
    auto statistics = statisticsText ? readStatistics(*statisticsText) : statisticsText.error();
    if (!statistics)
        return format::describe(statisticsFile, statistics.error());
    return GameData{std::move(*machines), std::move(*statistics)};
}

Expected<GameData, std::string> loadGame(const std::filesystem::path& folder) {
    UnitMachines::Programs programs;
    for (std::size_t role = 0; role < machineFiles.size(); ++role) {
        const Loaded loaded = loadFile(folder / machineFiles[role]);
        if (!loaded)
            return fmt::to_string(fmt::join(loaded.messages, "\n"));
        programs[role] = loaded.program;
    }
    return makeGame(programs, format::readTextFile(folder / statisticsFile));
}

} // namespace stateyard::towers
