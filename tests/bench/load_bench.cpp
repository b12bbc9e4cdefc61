// Loading and saving as a game does them.
#include "core/format/machine_file.h"
#include "stateyard/stateyard.h"
#include "tests/support/generated.h"
#include "tests/support/workloads.h"

#include <benchmark/benchmark.h>
#include <malloc.h>

namespace stateyard::test {
namespace {

double heapBytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void loadMachine(benchmark::State& state) {
    const std::string file = format::writeMachine(generatedMachine(static_cast<int>(state.range())));
    for ([[maybe_unused]] auto pass : state) {
        const double before = heapBytes();
        const auto program = load(file).program;
        if (!program)
            state.SkipWithError("the machine does not load");
        state.counters["bytes"] = heapBytes() - before;
    }
    state.SetItemsProcessed(state.iterations() * state.range());
}

template <typename Work>
void onNestedInstance(benchmark::State& state, Work work) {
    const Host host(loadFile(machinePath(nestedWorkload)).program);
    Instance instance(host);
    instance.start();
    std::vector<std::byte> bytes(instance.snapshotSize());
    for ([[maybe_unused]] auto pass : state) {
        if (!work(instance, bytes))
            state.SkipWithError("it was refused");
    }
    state.counters["bytes"] = static_cast<double>(bytes.size());
    state.SetItemsProcessed(state.iterations());
}

void snapshotAndRollBack(benchmark::State& state) {
    onNestedInstance(state, [](Instance& instance, std::vector<std::byte>& bytes) {
        return instance.takeSnapshot(bytes) && instance.rollBack(bytes);
    });
}

void saveAndRestore(benchmark::State& state) {
    onNestedInstance(state, [](Instance& instance, std::vector<std::byte>& bytes) {
        return static_cast<bool>(instance.restore(bytes = instance.save()));
    });
}

BENCHMARK(loadMachine)->Name("load")->Arg(50)->Arg(500)->Arg(5000)->Arg(50'000)->Unit(benchmark::kMillisecond);
BENCHMARK(snapshotAndRollBack)->Name("saving/snapshot");
BENCHMARK(saveAndRestore)->Name("saving/portable");

} // namespace
} // namespace stateyard::test
