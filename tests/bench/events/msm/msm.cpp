// The machines in Boost.MSM at its fastest: tables made at compile time, no exception handling and no event queue.
#include "tests/bench/events/comparison.h"

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

// NOLINTBEGIN(readability-identifier-naming): MSM looks for these names
namespace stateyard::bench::msm {
namespace {

namespace back = boost::msm::back;
namespace front = boost::msm::front;
using boost::mpl::vector;
using front::none;
using front::Row;

struct Counters {
    int hp = 5;
    int ammo = 2;
    int entries = 0;
    int exits = 0;
    int moves = 0;
    int opened = 0;
};

// Events carry the counters, since a submachine cannot reach its parent's.
template <auto Kind>
struct On {
    Counters& counters;
};

template <typename Self>
struct Quick : front::state_machine_def<Self> { // NOLINT(bugprone-crtp-constructor-accessibility): MSM makes it
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <typename... Any>
    void no_transition(const Any&...) {}
};

template <typename Base>
struct Counted : Base {
    template <typename Event, typename Machine>
    void on_entry(const Event& event, Machine&) {
        ++event.counters.entries;
    }
    template <typename Event, typename Machine>
    void on_exit(const Event& event, Machine&) {
        ++event.counters.exits;
    }
};

template <auto Code>
struct Do {
    template <typename Event, typename... Any>
    auto operator()(const Event& event, Any&...) const {
        return Code(event.counters);
    }
};

template <typename State, typename Machine>
bool isIn(const Machine& machine) {
    return machine.current_state()[0] == back::get_state_id<typename Machine::stt, State>::value;
}

void countOpening(Counters& counters) {
    ++counters.opened;
}

struct Lock : Quick<Lock> {
    struct Idle : front::state<> {};
    struct GotC : front::state<> {};
    struct Got9 : front::state<> {};
    struct Open : front::state<> {};
    using C = On<FlatEvent::C>;
    using Nine = On<FlatEvent::Nine>;
    using Four = On<FlatEvent::Four>;
    using Other = On<FlatEvent::Other>;

    using initial_state = Idle;
    using transition_table = vector<Row<Idle, C, GotC>, Row<GotC, Nine, Got9>, Row<GotC, Four, Idle>,
                                    Row<GotC, Other, Idle>, Row<Got9, Four, Open, Do<countOpening>>, Row<Got9, C, GotC>,
                                    Row<Got9, Nine, Idle>, Row<Got9, Other, Idle>, Row<Open, C, GotC>,
                                    Row<Open, Nine, Idle>, Row<Open, Four, Idle>, Row<Open, Other, Idle>>;
};

struct Flat {
    void start() { machine.start(); }

    [[gnu::noinline]] void send(FlatEvent event) {
        switch (event) {
        case FlatEvent::C: machine.process_event(Lock::C{counters}); break;
        case FlatEvent::Nine: machine.process_event(Lock::Nine{counters}); break;
        case FlatEvent::Four: machine.process_event(Lock::Four{counters}); break;
        case FlatEvent::Other: machine.process_event(Lock::Other{counters}); break;
        }
    }

    Ending ending() const {
        return {std::array{"Idle", "GotC", "Got9", "Open"}[machine.current_state()[0]], {{"opened", counters.opened}}};
    }

    back::state_machine<Lock> machine;
    Counters counters;
};

using Tick = On<NestedEvent::Tick>;
using See = On<NestedEvent::See>;
using Lost = On<NestedEvent::Lost>;
using Near = On<NestedEvent::Near>;
using Fire = On<NestedEvent::Fire>;
using Hit = On<NestedEvent::Hit>;
using Stun = On<NestedEvent::Stun>;
using Leaf = Counted<front::state<>>;

void move(Counters& counters) {
    ++counters.moves;
}
void shoot(Counters& counters) {
    move(counters);
    --counters.ammo;
}
void reload(Counters& counters) {
    move(counters);
    counters.ammo = 2;
}
void bleed(Counters& counters) {
    move(counters);
    --counters.hp;
}
void revive(Counters& counters) {
    move(counters);
    counters.hp = 5;
}
bool hasAmmo(Counters& counters) {
    return counters.ammo > 0;
}
bool survives(Counters& counters) {
    return counters.hp > 1;
}
using Move = Do<move>;

struct CalmFront : Counted<Quick<CalmFront>> {
    struct Idle : Leaf {};
    struct Patrol : Leaf {};
    struct Rest : Leaf {};
    using initial_state = Idle;
    using transition_table =
        vector<Row<Idle, Tick, Patrol, Move>, Row<Patrol, Tick, Rest, Move>, Row<Rest, Tick, Idle, Move>>;
};
using Calm = back::state_machine<CalmFront, back::AlwaysHistory>;

// MSM tries rows from the last to the first.
struct CombatFront : Counted<Quick<CombatFront>> {
    struct Chase : Leaf {};
    struct Attack : Leaf {};
    struct Reload : Leaf {};
    struct Flee : Leaf {};
    using initial_state = Chase;
    using transition_table = vector<Row<Chase, Near, Attack, Move>, Row<Chase, Hit, Flee, Move>,
                                    Row<Attack, Fire, Reload, Move>, Row<Attack, Fire, none, Do<shoot>, Do<hasAmmo>>,
                                    Row<Reload, Tick, Attack, Do<reload>>, Row<Flee, Tick, Chase, Move>>;
};
using Combat = back::state_machine<CombatFront>;

struct AliveFront : Counted<Quick<AliveFront>> {
    struct Stunned : Leaf {};
    using initial_state = Stunned;
    using transition_table = vector<Row<Stunned, Tick, Combat, Move>, Row<Calm, See, Combat, Move>,
                                    Row<Combat, Lost, Calm, Move>, Row<Combat, Stun, Stunned, Move>>;
};
using Alive = back::state_machine<AliveFront>;

struct Life : Quick<Life> {
    struct Dead : Leaf {};
    using initial_state = Alive;
    using transition_table = vector<Row<Alive, Hit, Dead, Move>, Row<Alive, Hit, none, Do<bleed>, Do<survives>>,
                                    Row<Dead, Tick, Alive, Do<revive>>>;
};

struct Nested {
    void start() { machine.start(Tick{counters}); }

    [[gnu::noinline]] void send(NestedEvent event) {
        switch (event) {
        case NestedEvent::Tick: machine.process_event(Tick{counters}); break;
        case NestedEvent::See: machine.process_event(See{counters}); break;
        case NestedEvent::Lost: machine.process_event(Lost{counters}); break;
        case NestedEvent::Near: machine.process_event(Near{counters}); break;
        case NestedEvent::Fire: machine.process_event(Fire{counters}); break;
        case NestedEvent::Hit: machine.process_event(Hit{counters}); break;
        case NestedEvent::Stun: machine.process_event(Stun{counters}); break;
        }
    }

    const char* leaf() {
        auto& alive = machine.get_state<Alive&>();
        if (isIn<Life::Dead>(machine))
            return "Dead";
        if (isIn<Calm>(alive))
            return std::array{"Idle", "Patrol", "Rest"}[alive.get_state<Calm&>().current_state()[0]];
        if (isIn<Combat>(alive))
            return std::array{"Chase", "Attack", "Reload", "Flee"}[alive.get_state<Combat&>().current_state()[0]];
        return "Stunned";
    }

    Ending ending() {
        return {leaf(),
                {{"hp", counters.hp},
                 {"ammo", counters.ammo},
                 {"entries", counters.entries},
                 {"exits", counters.exits},
                 {"moves", counters.moves}}};
    }

    back::state_machine<Life> machine;
    Counters counters;
};

template <typename Npc, typename Event>
struct Driver {
    static constexpr bool hasTime = false;

    explicit Driver(const test::Workload&) {}
    static Event lookUp(const char* name) { return eventCalled<Event>(name); }
    static void send(Npc& npc, Event event) { npc.send(event); }
    static Ending ending(Npc& npc) { return npc.ending(); }

    static Npc make() {
        Npc npc;
        npc.start();
        return npc;
    }
};

const bool isAdded = addBenchmarks("msm", {{Pattern::Flat, makeRunner<Driver<Flat, FlatEvent>>},
                                           {Pattern::Nested, makeRunner<Driver<Nested, NestedEvent>>},
                                           {Pattern::Crowd, makeRunner<Driver<Nested, NestedEvent>>}});

} // namespace
} // namespace stateyard::bench::msm
// NOLINTEND(readability-identifier-naming)
