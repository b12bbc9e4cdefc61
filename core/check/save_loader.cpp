#include "core/check/save_loader.h"

#include "runtime/vm/timer_list.h"

#include <deque>
#include <future>

namespace stateyard::check {

using namespace explore;

LoadedSave SaveLoader::load(std::vector<vm::Word> saved) {
    const vm::Tables& tables = versions_.old.tables();
    LoadedSave loaded{loader_.restore(saver_.save(saved)), {loader_.words().begin(), loader_.words().end()}};
    if (loader_.hasAskedTheGame())
        return {{},
                {},
                "A timer starts as a saved game is loaded, and its time comes from the game or from chance. Those "
                "saves were not tried."};
    const std::uint32_t count = TimeModel(tables.layout).timerCount(saved.data());
    for (std::uint32_t timer = 0; timer < count; ++timer) {
        const vm::Word* entry = vm::TimerList(&saved[tables.layout.timerList], tables.layout).at(timer);
        if (entry[vm::TimerList::Owner] == vm::none && !tables.events[entry[vm::TimerList::Record]].fields.empty())
            loaded.limitation =
                "A saved game can hold a delayed event with fields, and not all of their values were tried.";
    }
    // A timer that begins as the game is loaded can have any lead on one that was saved.
    if (count > 0 && loader_.hasStartedTimers() &&
        TimeModel(versions_.current.tables().layout).timerCount(loaded.words.data()) > 1)
        loaded.limitation = momentsOfSaving;
    return loaded;
}

bool loadEach(const VersionPair& versions, const Exploration& old, std::span<const Situation> saves,
              const std::function<bool(Situation, const LoadedSave&)>& visit) {
    constexpr std::size_t wordsInABatch = 1U << 17U;
    const std::size_t savesInABatch =
        std::clamp<std::size_t>(wordsInABatch / versions.current.tables().layout.words, 1, 512);
    const auto loadBatch = [&](std::span<const Situation> batch) {
        SaveLoader loader(versions);
        std::vector<LoadedSave> all;
        for (const Situation situation : batch)
            all.push_back(loader.load(old.wordsOf(situation)));
        return all;
    };
    std::deque<std::future<std::vector<LoadedSave>>> batches;
    for (std::size_t begun = 0, done = 0; done < saves.size(); batches.pop_front()) {
        for (; begun < saves.size() && batches.size() <= std::thread::hardware_concurrency(); begun += savesInABatch)
            batches.push_back(std::async(std::launch::async, loadBatch,
                                         saves.subspan(begun, std::min(savesInABatch, saves.size() - begun))));
        for (const LoadedSave& loaded : batches.front().get()) {
            if (!visit(saves[done++], loaded))
                return false;
        }
    }
    return true;
}

} // namespace stateyard::check
