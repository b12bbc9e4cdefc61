// What the live link adds to a game's frame. Two crowds play the same frames at 60 Hz, one of them with every instance
// named and one watched by an editor on another thread.
#include "core/link/client.h"
#include "stateyard/link.h"
#include "stateyard/load.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/workloads.h"

#include <benchmark/benchmark.h>

#include <atomic>
#include <thread>

namespace stateyard {
namespace {

using namespace std::chrono_literals;
using Stopwatch = std::chrono::steady_clock;

constexpr std::size_t namedInstances = 10'000;
constexpr auto frameAt60Hz = 16'667us;

// A frame is nothing but its machines, which is the worst case for the link's share.
struct FrameCrowd {
    explicit FrameCrowd(bool getsEvents) : getsEvents(getsEvents) {
        host.bind("walk", [] {});
        host.bind("shoot", [](int) {});
        host.bind("hasClearShot", [] { return true; });
        npcs.resize(namedInstances, Instance(host));
        for (Instance& npc : npcs)
            npc.start();
    }

    void play() {
        for (Instance& npc : npcs) {
            if (getsEvents)
                npc.send(events[next++ % events.size()]);
            npc.update(frameAt60Hz);
        }
    }

    bool getsEvents;
    Host host{loadFile(test::machinePath(test::busyWorkload)).program};
    std::vector<EventId> events =
        test::eventStream(test::busyWorkload, [this](const char* name) { return host.program().nearestEvent(name); });
    std::size_t next = 0;
    std::vector<Instance> npcs;
};

void watchFirstInstance(const std::stop_token& stop, std::atomic<int>& traces) {
    link::Client editor(link::findGames().at(0));
    for (int tick = 0; !stop.stop_requested(); ++tick, std::this_thread::sleep_for(8ms)) {
        while (const auto message = editor.nextMessage()) {
            if (std::holds_alternative<link::MachineInfo>(*message))
                editor.sendRequest(link::Watch{1});
            traces += std::holds_alternative<link::Trace>(*message) ? 1 : 0;
        }
        if (tick % 50 == 0)
            editor.sendRequest(link::Pause{false});
    }
}

void frameWithLink(benchmark::State& state, bool getsEvents) {
    const test::ScratchFolder home;
    setenv("STATEYARD_LINK_HOME", home.path().c_str(), 1);
    FrameCrowd plain(getsEvents);
    FrameCrowd linked(getsEvents);
    Link link("Benchmark");
    for (Instance& npc : linked.npcs)
        link.add("Guard " + std::to_string(&npc - linked.npcs.data()), npc);
    std::atomic<int> traces = 0;
    const std::jthread editor(watchFirstInstance, std::ref(traces));
    for (; traces == 0; std::this_thread::sleep_for(1ms))
        link.poll();

    // Each has every other turn, after the same sleep, so that neither finds the caches warmer.
    Stopwatch::time_point turn = Stopwatch::now();
    const auto timed = [&turn](auto work) {
        std::this_thread::sleep_until(turn += frameAt60Hz / 2);
        const Stopwatch::time_point start = Stopwatch::now();
        work();
        return std::chrono::duration<double, std::micro>(Stopwatch::now() - start).count();
    };
    double without = 0;
    double with = 0;
    for ([[maybe_unused]] auto frame : state) {
        without += timed([&] { plain.play(); });
        with += timed([&] {
            link.poll();
            linked.play();
        });
    }
    const auto frames = static_cast<double>(state.iterations());
    state.counters = {{"us_without", without / frames},
                      {"us_with", with / frames},
                      {"percent_more", 100 * (with / without - 1)},
                      {"traces", traces.load()}};
}

BENCHMARK_CAPTURE(frameWithLink, busy, true)->Name("link/events")->Iterations(600);
BENCHMARK_CAPTURE(frameWithLink, quiet, false)->Name("link/updates")->Iterations(600);

} // namespace
} // namespace stateyard
