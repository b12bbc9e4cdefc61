// Saves situations of an old version and loads them into the current one, with the runtime's own functions.
#pragma once

#include "core/check/version_pair.h"
#include "core/explore/exploration.h"
#include "core/explore/trace_replayer.h"

namespace stateyard::check {

struct LoadedSave {
    Restored restored;
    std::vector<vm::Word> words;   // none if they depend on the game or on chance
    std::string_view limitation{}; // why other saves in that situation may load differently
};

class SaveLoader {
public:
    explicit SaveLoader(const VersionPair& versions) : versions_(versions) {}

    LoadedSave load(std::vector<vm::Word> saved);

private:
    const VersionPair& versions_;
    explore::TraceReplayer saver_{versions_.old, versions_.old.tables().initialMemory};
    explore::TraceReplayer loader_{versions_.current, versions_.current.tables().initialMemory};
};

constexpr std::string_view momentsOfSaving =
    "Timers overlap after a saved game is loaded, and not every moment of saving was tried.";

// On all cores. It calls `visit` in order, for as long as that gives true, and gives whether it came to the end.
bool loadEach(const VersionPair& versions, const explore::Exploration& old, std::span<const explore::Situation> saves,
              const std::function<bool(explore::Situation, const LoadedSave&)>& visit);

} // namespace stateyard::check
