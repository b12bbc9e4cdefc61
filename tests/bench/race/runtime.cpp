// The machines loaded from their files, through the interface that a game uses.
#include "runtime/vm/private_access.h"
#include "stateyard/stateyard.h"
#include "tests/bench/race/race.h"

namespace stateyard::race {
namespace {

struct RuntimeKit {
    static constexpr bool hasTime = false;

    explicit RuntimeKit(const test::Workload& workload) : host(loadFile(test::machinePath(workload)).program) {}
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
struct TracedKit : RuntimeKit {
    explicit TracedKit(const test::Workload& workload) : RuntimeKit(workload) { host.setTracer(&tracer); }

    Tracer tracer;
};

struct RuntimeBusyKit : RuntimeKit {
    static constexpr bool hasTime = true;

    explicit RuntimeBusyKit(const test::Workload& workload) : RuntimeKit(workload) {
        host.bind("walk", [this] { game.walk(); });
        host.bind("shoot", [this](int left) { game.shoot(left); });
        host.bind("hasClearShot", [this] { return game.hasClearShot(); });
    }

    static void update(Instance& npc, std::chrono::nanoseconds dt) { npc.update(dt); }
    Ending ending(const Instance& npc) const { return withCalls(RuntimeKit::ending(npc), game); }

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

struct BatchRunner : RunnerOf<RuntimeKit> {
    using RunnerOf::RunnerOf;

    void sendToCrowd(std::size_t offset) override { Instance::sendEach(npcs_, std::span(events_).subspan(offset)); }
};

std::unique_ptr<Runner> makeBatchRunner(const test::Workload& workload) {
    return std::make_unique<BatchRunner>(workload);
}

const bool runtimeEntered =
    enter("batch", {{Course::Crowd, makeBatchRunner}}) &&
    enter("runtime", {{Course::Flat, makeRunner<RuntimeKit>},
                      {Course::Nested, makeRunner<RuntimeKit>},
                      {Course::Crowd, makeRunner<RuntimeKit>},
                      {Course::Busy, makeRunner<RuntimeBusyKit>},
                      {Course::Idle, makeRunner<RuntimeBusyKit>}}) &&
    enter("traced", {{Course::Flat, makeRunner<TracedKit>}, {Course::Nested, makeRunner<TracedKit>}});

} // namespace
} // namespace stateyard::race
