// How the checker's time grows, on machines whose size is known. An item is a transition explored.
#include "core/check/check.h"
#include "core/check/plain_search.h"
#include "tests/support/levels.h"
#include "tests/support/machine_text.h"
#include "tests/support/puzzles.h"

#include <benchmark/benchmark.h>

namespace stateyard::test {
namespace {

void checkPuzzle(benchmark::State& state, std::string (*puzzle)(int)) {
    const Machine machine = machineOf(puzzle(static_cast<int>(state.range())));
    explore::Completeness done;
    for ([[maybe_unused]] auto pass : state)
        done = check::searchPlainly({machine, *explore::instrument(machine), {}}, {.time = std::chrono::minutes(10)})
                   .verdict.completeness;
    if (!done.isComplete())
        state.SkipWithError(done.limitations.front().c_str());
    state.counters["situations"] = done.situations;
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(done.steps));
}

// As the user does it, but with more time. The argument is whether the level has a trap.
void checkLevel(benchmark::State& state, std::string (*level)(int, bool), int size) {
    const Machine machine = machineOf(level(size, state.range() != 0));
    check::Verdict verdict;
    for ([[maybe_unused]] auto pass : state)
        verdict = *check::check(machine, {.time = std::chrono::minutes(1)});
    if (!verdict.completeness.isComplete() || verdict.hasErrors() != (state.range() != 0))
        state.SkipWithError(check::summaryOf(verdict).c_str());
    state.counters["situations"] = verdict.completeness.situations;
}

BENCHMARK_CAPTURE(checkLevel, levers, leversLevel, 50)
    ->Name("level/levers")
    ->DenseRange(0, 1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkLevel, keys, keysLevel, 50)
    ->Name("level/keys")
    ->DenseRange(0, 1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkLevel, power, powerLevel, 100)
    ->Name("level/power")
    ->DenseRange(0, 1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkLevel, guard, guardLevel, 100)
    ->Name("level/guard")
    ->DenseRange(0, 1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

BENCHMARK_CAPTURE(checkPuzzle, switches, switchesMachine)
    ->Name("check/switches")
    ->DenseRange(16, 22, 2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkPuzzle, hanoi, hanoiMachine)
    ->Name("check/hanoi")
    ->DenseRange(8, 14, 2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace stateyard::test
