#include "samples/tower-defense/world/game.h"

#include "core/format/machine_file.h"
#include "stateyard/load.h"

#include <fmt/format.h>

namespace stateyard::towers {

Expected<Game, std::string> makeGame(const Minds::Programs& programs,
                                     const Expected<std::string, ReadError>& statisticsText) {
    auto minds = Minds::bind(programs);
    if (!minds)
        return minds.error();
    auto statistics = statisticsText ? readStatistics(*statisticsText) : statisticsText.error();
    if (!statistics)
        return describe(statisticsFile, statistics.error());
    return Game{std::move(*minds), std::move(*statistics)};
}

Expected<Game, std::string> loadGame(const std::filesystem::path& folder) {
    Minds::Programs programs;
    for (std::size_t part = 0; part < machineFiles.size(); ++part) {
        const Loaded loaded = loadFile(folder / machineFiles[part]);
        if (!loaded)
            return fmt::to_string(fmt::join(loaded.messages, "\n"));
        programs[part] = loaded.program;
    }
    return makeGame(programs, readTextFile(folder / statisticsFile));
}

} // namespace stateyard::towers
