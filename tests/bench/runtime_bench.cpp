// How many events a second one instance takes, through the interface that a game uses.
#include "stateyard/load.h"
#include "stateyard/tracer.h"
#include "tests/support/workloads.h"

#include <benchmark/benchmark.h>

namespace stateyard::test {
namespace {

void sendEventStream(benchmark::State& state, const Workload& workload, Tracer* tracer) {
    const Loaded loaded = loadFile(machinePath(workload));
    if (!loaded) {
        state.SkipWithError(loaded.messages.front().c_str());
        return;
    }
    const std::vector<EventId> events = eventStream(workload, *loaded.program);
    Host host(loaded.program);
    host.setTracer(tracer);
    for ([[maybe_unused]] auto pass : state) {
        // A new one each time, or its counters would overflow.
        Instance instance(host);
        instance.start();
        for (const EventId event : events)
            benchmark::DoNotOptimize(instance.send(event));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(events));
}

void flatRuntime(benchmark::State& state) {
    sendEventStream(state, flatWorkload, nullptr);
}

void nestedRuntime(benchmark::State& state) {
    sendEventStream(state, nestedWorkload, nullptr);
}

void nestedTraced(benchmark::State& state) {
    Tracer tracer;
    sendEventStream(state, nestedWorkload, &tracer);
}

BENCHMARK(flatRuntime)->Name("flat/runtime")->Unit(benchmark::kMillisecond);
BENCHMARK(nestedRuntime)->Name("nested/runtime")->Unit(benchmark::kMillisecond);
BENCHMARK(nestedTraced)->Name("nested/traced")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace stateyard::test
