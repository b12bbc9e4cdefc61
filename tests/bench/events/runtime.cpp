// The machines loaded from their files, through the interface that a game uses.
#include "runtime/vm/private_access.h"
#include "stateyard/stateyard.h"
#include "tests/bench/events/comparison.h"

namespace stateyard::bench {
namespace {

struct RuntimeDriver {
    static constexpr bool hasTime = false;

    explicit RuntimeDriver(const test::Workload& workload) : host(loadFile(test::machinePath(workload)).program) {}
    EventId lookUp(const char* name) const { return host.program().nearestEvent(name); }
    static void send(Instance& npc, EventId event) { npc.send(event); }

    Instance make() const {
        Instance npc(host);
        npc.start();
        return npc;
    }

    static Ending ending(const Instance& npc) {
        Ending ending;
        for (const StateId leaf : npc.activeLeaves())
            ending.active += (ending.active.empty() ? "" : " ") + npc.program().name(leaf);
        for (std::uint32_t variable = 0; variable < vm::tablesOf(npc.program()).variables.size(); ++variable)
            ending.counts[npc.program().name(VariableId{variable})] = npc.get(VariableId{variable}).asInt();
        return ending;
    }

    Host host;
};

// With a tracer no fast path is taken.
struct TracedDriver : RuntimeDriver {
    explicit TracedDriver(const test::Workload& workload) : RuntimeDriver(workload) { host.setTracer(&tracer); }

    Tracer tracer;
};

struct RuntimeBusyDriver : RuntimeDriver {
    static constexpr bool hasTime = true;

    explicit RuntimeBusyDriver(const test::Workload& workload) : RuntimeDriver(workload) {
        host.bind("walk", [this] { game.walk(); });
        host.bind("shoot", [this](int left) { game.shoot(left); });
        host.bind("hasClearShot", [this] { return game.hasClearShot(); });
    }

    static void update(Instance& npc, std::chrono::nanoseconds dt) { npc.update(dt); }
    Ending ending(const Instance& npc) const { return withCalls(RuntimeDriver::ending(npc), game); }

    void send(Instance& npc, EventId event) const {
        if (event == frame)
            npc.update(frameTime);
        else if (event == hit)
            npc.send(event, {hitDamage});
        else
            npc.send(event);
    }

    BusyGame game;
    EventId frame = lookUp("frame");
    EventId hit = lookUp("hit");
};

struct BatchRunner : RunnerOf<RuntimeDriver> {
    using RunnerOf::RunnerOf;

    void sendToCrowd(std::size_t offset) override { Instance::sendEach(npcs_, std::span(events_).subspan(offset)); }
};

std::unique_ptr<Runner> makeBatchRunner(const test::Workload& workload) {
    return std::make_unique<BatchRunner>(workload);
}

struct CrowdRunner : RunnerOf<RuntimeBusyDriver> {
    using RunnerOf::RunnerOf;

    void reset(std::size_t count) override {
        crowd = Crowd(driver_.host);
        while (crowd.size() < count)
            crowd.add().start();
    }

    void updateCrowd() override { crowd.update(idleFrameTime); }
    Ending ending(std::size_t instance) override { return driver_.ending(crowd[instance]); }

    Crowd crowd{driver_.host};
};

std::unique_ptr<Runner> makeCrowdRunner(const test::Workload& workload) {
    return std::make_unique<CrowdRunner>(workload);
}

const bool runtimeIsAdded =
    addBenchmarks("batch", {{Pattern::Crowd, makeBatchRunner}, {Pattern::Idle, makeCrowdRunner}}) &&
    addBenchmarks("runtime", {{Pattern::Flat, makeRunner<RuntimeDriver>},
                              {Pattern::Nested, makeRunner<RuntimeDriver>},
                              {Pattern::Crowd, makeRunner<RuntimeDriver>},
                              {Pattern::Busy, makeRunner<RuntimeBusyDriver>},
                              {Pattern::Idle, makeRunner<RuntimeBusyDriver>}}) &&
    addBenchmarks("traced", {{Pattern::Flat, makeRunner<TracedDriver>}, {Pattern::Nested, makeRunner<TracedDriver>}});

} // namespace
} // namespace stateyard::bench
