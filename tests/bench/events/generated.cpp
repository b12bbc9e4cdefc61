// The machines as `stateyard_generate` makes them.
#include "busy.hpp"
#include "flat.hpp"
#include "nested.hpp"
#include "tests/bench/events/comparison.h"

namespace stateyard::bench {
namespace {

template <typename Npc>
std::string leavesOf(const Npc& npc) {
    std::string names;
    for (int leaf = 0; leaf < npc.activeLeafCount(); ++leaf) {
        const std::string_view path = Npc::nameOf(npc.activeLeaf(leaf));
        names.append(names.empty() ? "" : " ").append(path.substr(path.rfind('/') + 1));
    }
    return names;
}

template <typename Npc>
struct GeneratedDriver {
    static constexpr bool hasTime = false;

    explicit GeneratedDriver(const test::Workload&) {}
    static Npc::Event lookUp(const char* name) { return Npc::messageFor(name).eventId; }
    [[gnu::noinline]] static void send(Npc& npc, Npc::Event event) { npc.send(event); }

    static Npc make() {
        Npc npc;
        npc.start();
        return npc;
    }

    static Ending ending(const machines::Flat& npc) { return {leavesOf(npc), {{"opened", npc.getOpened()}}}; }

    static Ending ending(const machines::Nested& npc) {
        return {leavesOf(npc),
                {{"hp", npc.getHp()},
                 {"ammo", npc.getAmmo()},
                 {"entries", npc.getEntries()},
                 {"exits", npc.getExits()},
                 {"moves", npc.getMoves()}}};
    }
};

struct GeneratedBusyDriver : machines::Busy::Host {
    using Npc = machines::Busy;
    static constexpr bool hasTime = true;

    explicit GeneratedBusyDriver(const test::Workload&) {}
    static Npc::Event lookUp(const char* name) { return Npc::messageFor(name).eventId; }
    [[gnu::noinline]] static void update(Npc& npc, std::chrono::nanoseconds dt) { npc.updateNanoseconds(dt.count()); }

    Npc make() {
        Npc npc(*this);
        npc.start();
        return npc;
    }

    // The machine does not name `frame`.
    [[gnu::noinline]] static void send(Npc& npc, Npc::Event event) {
        if (event == Npc::Event::Unknown)
            npc.updateNanoseconds(frameTime.count());
        else if (event == Npc::Event::Hit)
            npc.sendHit(hitDamage);
        else
            npc.send(event);
    }

    Ending ending(const Npc& npc) const {
        return withCalls({leavesOf(npc), {{"hp", npc.getHp()}, {"ammo", npc.getAmmo()}}}, game);
    }

    void walk() override { game.walk(); }
    void shoot(int left) override { game.shoot(left); }
    bool hasClearShot() override { return game.hasClearShot(); }

    BusyGame game;
};

const bool generatedIsAdded =
    addBenchmarks("generated", {{Pattern::Flat, makeRunner<GeneratedDriver<machines::Flat>>},
                                {Pattern::Nested, makeRunner<GeneratedDriver<machines::Nested>>},
                                {Pattern::Crowd, makeRunner<GeneratedDriver<machines::Nested>>},
                                {Pattern::Busy, makeRunner<GeneratedBusyDriver>},
                                {Pattern::Idle, makeRunner<GeneratedBusyDriver>}});

} // namespace
} // namespace stateyard::bench
