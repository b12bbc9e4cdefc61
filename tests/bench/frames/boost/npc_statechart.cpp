// The NPC in Boost.Statechart. An event stops at the first region that reacts to it, so each region gets its own.
#include "tests/bench/frames/boost/npc_in_library.h"

#include <boost/mpl/list.hpp>
#include <boost/statechart/custom_reaction.hpp>
#include <boost/statechart/event.hpp>
#include <boost/statechart/state.hpp>
#include <boost/statechart/state_machine.hpp>

namespace stateyard::bench::npc::statechart {

namespace sc = boost::statechart;
using boost::mpl::list;

template <int region>
struct To : sc::event<To<region>> {
    explicit To(Signal sent) : signal(sent) {}

    Signal signal;
};

struct Alive;
template <Move move>
struct Moving;
template <Combat combat>
struct Fighting;
template <Mood mood>
struct Feeling;

struct Machine : sc::state_machine<Machine, Alive> {
    Machine(Game::Actor& actor, int seed) : data(actor, seed) {}

    void launch();

    template <Signal signal>
    void process() {
        if (signal != Signal::CombatTimer && signal != Signal::MoodTimer && signal != Signal::Hit)
            process_event(To<0>(signal));
        if (signal == Signal::Check || signal == Signal::Tick || signal == Signal::CombatTimer || signal == Signal::Hit)
            process_event(To<1>(signal));
        if (signal == Signal::Check || signal == Signal::MoodTimer)
            process_event(To<2>(signal));
    }

    SharedData data;
};

struct Alive
    : sc::simple_state<Alive, Machine, list<Moving<Move::Idle>, Fighting<Combat::Holstered>, Feeling<Mood::Calm>>> {};

template <typename Self, int region, auto value>
struct Leaf : sc::state<Self, Alive::orthogonal<region>> {
    using reactions = sc::custom_reaction<To<region>>;

    // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the library makes it
    explicit Leaf(const typename Leaf::my_context& context) : Leaf::my_base(context) { enter(data(), value); }

    SharedData& data() { return this->outermost_context().data; }

    template <typename Next>
    sc::result goIf(bool holds) {
        return holds ? this->template transit<Next>() : this->discard_event();
    }
};

template <Move move>
struct Moving : Leaf<Moving<move>, 0, move> {
    using Leaf<Moving, 0, move>::Leaf;

    template <Move next>
    sc::result go(bool holds = true) {
        return this->template goIf<Moving<next>>(holds);
    }

    sc::result react(const To<0>& event) {
        SharedData& own = this->data();
        switch (event.signal) {
        case Signal::Check: return check(own);
        case Signal::Tick: own.keepOn(move, own.argument); return this->discard_event();
        case Signal::Stun: return go<Move::Stunned>();
        case Signal::Noise: return go<Move::Search>(move <= Move::Rest && own.argument > own.distance);
        default: return onTimer(own);
        }
    }

    sc::result check(SharedData& own) {
        if (move == Move::Patrol && own.stamina < 20)
            return go<Move::Rest>();
        if (move == Move::Patrol && own.leg <= 0) {
            own.waypoint = (own.waypoint + 1) % 4;
            return go<Move::Idle>();
        }
        if (move == Move::Rest && own.stamina > 50)
            return go<Move::Patrol>();
        if (move == Move::Chase)
            return own.health < 30 && !own.wasAngry ? go<Move::Flee>() : go<Move::Search>(own.hasLostPlayer());
        return go<Move::Chase>(move <= Move::Search && own.seesPlayer());
    }

    sc::result onTimer(SharedData& own) {
        if (move == Move::Chase)
            own.repath();
        if (move == Move::Chase || (move == Move::Flee && !own.findsCover()))
            return this->discard_event();
        if (move == Move::Idle || own.resume == Move::Patrol)
            return go<Move::Patrol>();
        return own.resume == Move::Idle ? go<Move::Idle>() : go<Move::Rest>();
    }
};

template <Combat combat>
struct Fighting : Leaf<Fighting<combat>, 1, combat> {
    using Leaf<Fighting, 1, combat>::Leaf;

    template <Combat next>
    sc::result go(bool holds = true) {
        return this->template goIf<Fighting<next>>(holds);
    }

    sc::result react(const To<1>& event) {
        SharedData& own = this->data();
        if (event.signal == Signal::Check)
            return check(own);
        if (event.signal == Signal::Tick && combat == Combat::Aim)
            keepAiming(own);
        if (event.signal != Signal::CombatTimer)
            return go<Combat::Aim>(event.signal == Signal::Hit && combat == Combat::Fire);
        combat == Combat::Fire ? own.shoot() : void(own.ammo = 4);
        return go<Combat::Aim>(combat == Combat::Reload);
    }

    sc::result check(SharedData& own) {
        if (combat == Combat::Holstered && own.wasChasing && own.distance < 12) {
            own.actor->play(Clip::Draw);
            return go<Combat::Aim>();
        }
        if (combat == Combat::Aim && own.aim >= 1)
            return go<Combat::Fire>();
        if (combat == Combat::Fire && own.ammo == 0)
            return go<Combat::Reload>();
        return go<Combat::Holstered>(combat != Combat::Holstered && !own.wasChasing);
    }
};

template <Mood mood>
struct Feeling : Leaf<Feeling<mood>, 2, mood> {
    using Leaf<Feeling, 2, mood>::Leaf;

    sc::result react(const To<2>& event) {
        SharedData& own = this->data();
        if (event.signal == Signal::MoodTimer)
            return this->template goIf<Feeling<Mood::Calm>>(!staysWary(own));
        if (mood == Mood::Wary)
            return this->template goIf<Feeling<Mood::Angry>>(own.anger > 45);
        return this->template goIf<Feeling<Mood::Wary>>(mood == Mood::Calm ? own.anger > 15 : own.anger < 30);
    }
};

void Machine::launch() {
    initiate();
}

const bool isAdded = addLevel<Game, InLibrary<Machine>>("statechart");

} // namespace stateyard::bench::npc::statechart
