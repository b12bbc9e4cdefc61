// A level of many objects of one machine: the time to load it, and that of an event for one of them.
#include "stateyard/stateyard.h"
#include "tests/support/machine_text.h"

#include <benchmark/benchmark.h>

namespace stateyard::test {
namespace {

// It has a variable, an eventless transition and an emit, as a real object would.
constexpr std::string_view switchMachine = R"~("variables": [{"name": "uses", "type": "int", "min": 0, "max": 9}],
    "states": [{"name": "Off", "transitions": [{"on": "flip", "do": "uses = (uses + 1) % 5", "to": "On"}, {"if": "uses == 9", "to": "Broken"}]},
               {"name": "On", "transitions": [{"on": "flip", "do": "emit('clicked')", "to": "Off"}]}, {"name": "Broken"}])~";

Loaded loadLevel(const std::string& level) {
    return load(level, "level", [](const std::string&) { return machineText(switchMachine); });
}

std::string levelOf(std::int64_t count) {
    std::string objects;
    for (std::int64_t number = 0; number < count; ++number)
        objects += (number > 0 ? "," : "") + (R"({"name": "S)" + std::to_string(number)) +
                   R"(", "use": "switch.machine.json", "object": true})";
    return machineText(R"("kind": "parallel", "states": [)" + objects + "]");
}

void loadObjects(benchmark::State& state) {
    const std::string level = levelOf(state.range());
    for ([[maybe_unused]] auto pass : state) {
        if (!loadLevel(level))
            state.SkipWithError("the level does not load");
    }
    state.SetItemsProcessed(state.iterations() * state.range());
}

void sendToOneObject(benchmark::State& state) {
    const Host host(loadLevel(levelOf(state.range())).program);
    Instance instance(host);
    instance.start();
    std::vector<EventId> events;
    events.reserve(static_cast<std::size_t>(state.range()));
    for (std::int64_t number = 0; number < state.range(); ++number)
        events.push_back(*host.program().findEvent("S" + std::to_string(number * 37 % state.range()) + ".flip"));
    std::size_t next = 0;
    for ([[maybe_unused]] auto pass : state) {
        if (instance.send(events[next]) != Outcome::Taken)
            state.SkipWithError("the event did nothing");
        next = next + 1 == events.size() ? 0 : next + 1;
    }
    state.SetItemsProcessed(state.iterations());
}

void updateIdleObjects(benchmark::State& state) {
    const Host host(loadLevel(levelOf(state.range())).program);
    Instance instance(host);
    instance.start();
    for ([[maybe_unused]] auto pass : state)
        benchmark::DoNotOptimize(instance.update(0.016));
    state.SetItemsProcessed(state.iterations());
}

BENCHMARK(loadObjects)->Name("objects/load")->Arg(1)->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
BENCHMARK(sendToOneObject)->Name("objects/event")->Arg(10)->Arg(100)->Arg(1000);
BENCHMARK(updateIdleObjects)->Name("objects/update")->Arg(10)->Arg(100)->Arg(1000);

} // namespace
} // namespace stateyard::test
