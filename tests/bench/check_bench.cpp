// How the checker's time grows, on machines whose size is known. An item is a transition explored.
#include "core/check/check.h"
#include "tests/support/machine_text.h"
#include "tests/support/puzzles.h"

#include <benchmark/benchmark.h>

namespace stateyard::test {
namespace {

void checkPuzzle(benchmark::State& state, std::string (*puzzle)(int)) {
    const Machine machine = machineOf(puzzle(static_cast<int>(state.range())));
    explore::Completeness done;
    for ([[maybe_unused]] auto pass : state)
        done = check::check(machine, {.time = std::chrono::minutes(10)})->completeness;
    if (!done.isComplete())
        state.SkipWithError(done.limitations.front().c_str());
    state.counters["situations"] = static_cast<double>(done.situations);
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(done.steps));
}

BENCHMARK_CAPTURE(checkPuzzle, switches, switchesMachine)
    ->Name("check/switches")
    ->DenseRange(14, 20, 2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkPuzzle, hanoi, hanoiMachine)
    ->Name("check/hanoi")
    ->DenseRange(8, 12, 2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace stateyard::test
