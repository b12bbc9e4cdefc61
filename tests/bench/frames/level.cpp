#include "tests/bench/frames/level.h"

#include "tests/runtime/allocations.h"

#include <benchmark/benchmark.h>

#include <map>

namespace stateyard::bench {
namespace {

std::map<std::string, MakeLevel>& handWrittenLevels() {
    static std::map<std::string, MakeLevel> byGame;
    return byGame;
}

void playAllFrames(Level& level) {
    const volatile double seconds = 1.0 / 60; // a game's dt is no constant
    for (int frame = 0; frame < frameCount; ++frame)
        level.playFrame(frame, seconds);
}

std::uint64_t checksumByHand(const std::string& game) {
    static std::map<std::string, std::uint64_t> byGame;
    if (!byGame.contains(game)) {
        const std::unique_ptr<Level> level = handWrittenLevels().at(game)();
        level->spawn();
        playAllFrames(*level);
        byGame[game] = level->checksum();
    }
    return byGame[game];
}

void measureLevel(benchmark::State& state, const std::string& game, const MakeLevel& make) {
    const std::uint64_t expected = checksumByHand(game);
    for ([[maybe_unused]] auto timed : state) {
        state.PauseTiming();
        std::unique_ptr<Level> level = make();
        const std::size_t before = test::bytesAllocatedSoFar();
        level->spawn();
        state.counters["bytes"] = static_cast<double>(test::bytesAllocatedSoFar() - before) / unitCount;
        state.ResumeTiming();
        playAllFrames(*level);
        state.PauseTiming();
        if (level->checksum() != expected)
            return state.SkipWithError("it ends otherwise than the hand-written machine");
        level.reset();
        state.ResumeTiming();
    }
    state.SetItemsProcessed(state.iterations() * unitCount * frameCount);
}

} // namespace

bool addLevel(const std::string& game, const std::string& implementation, const MakeLevel& make) {
    if (implementation == "hand")
        handWrittenLevels()[game] = make;
    benchmark::RegisterBenchmark((game + "/" + implementation).c_str(), measureLevel, game, make)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
    return true;
}

} // namespace stateyard::bench
