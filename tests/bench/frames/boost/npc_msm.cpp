// The NPC in Boost.MSM at its fastest: three flat regions, with no exception handling and no event queue.
#include "tests/bench/frames/boost/npc_in_library.h"

#include <boost/mpl/vector/vector50.hpp>
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

// NOLINTBEGIN(readability-identifier-naming): MSM looks for these names
namespace stateyard::bench::npc {
namespace {

namespace front = boost::msm::front;
using boost::mpl::vector;
using front::none;
using front::Row;

template <Signal>
struct On {};
using Check = On<Signal::Check>;
using Tick = On<Signal::Tick>;
using MoveTimer = On<Signal::MoveTimer>;

template <auto value>
struct In : front::state<> {
    template <typename Event, typename Machine>
    void on_entry(const Event&, Machine& machine) {
        enter(machine.data, value);
    }
};

template <auto code>
struct Do {
    template <typename Event, typename Machine, typename... States>
    auto operator()(const Event&, Machine& machine, States&...) const {
        return std::invoke(code, machine.data);
    }
};

// clang-format off
template <Move move> void keepOn(SharedData& data) { data.keepOn(move, data.argument); }
template <Move move> bool resumes(SharedData& data) { return data.resume == move; }
template <Move move> bool hidesAndResumes(SharedData& data) { return data.resume == move && data.findsCover(); }
bool hears(SharedData& data) { return data.argument > data.distance; }
bool isTired(SharedData& data) { return data.stamina < 20; }
bool hasArrived(SharedData& data) { return data.leg <= 0; }
void nextWaypoint(SharedData& data) { data.waypoint = (data.waypoint + 1) % 4; }
bool isRested(SharedData& data) { return data.stamina > 50; }
bool isAfraid(SharedData& data) { return data.health < 30 && !data.wasAngry; }
bool isInRange(SharedData& data) { return data.wasChasing && data.distance < 12; }
void draw(SharedData& data) { data.actor->play(Clip::Draw); }
bool hasGivenUp(SharedData& data) { return !data.wasChasing; }
bool hasAimed(SharedData& data) { return data.aim >= 1; }
bool isEmpty(SharedData& data) { return data.ammo == 0; }
void refill(SharedData& data) { data.ammo = 4; }
template <int limit> bool angerAbove(SharedData& data) { return data.anger > limit; }
bool hasCooled(SharedData& data) { return data.anger < 30; }
bool calmsDown(SharedData& data) { return !staysWary(data); }
// clang-format on

using Idle = In<Move::Idle>;
using Patrol = In<Move::Patrol>;
using Rest = In<Move::Rest>;
using Chase = In<Move::Chase>;
using Search = In<Move::Search>;
using Flee = In<Move::Flee>;
using Stunned = In<Move::Stunned>;
using Holstered = In<Combat::Holstered>;
using Aim = In<Combat::Aim>;
using Fire = In<Combat::Fire>;
using Reload = In<Combat::Reload>;
using Calm = In<Mood::Calm>;
using Wary = In<Mood::Wary>;
using Angry = In<Mood::Angry>;

template <typename From>
using Sees = Row<From, Check, Chase, none, Do<&Body::seesPlayer>>;
template <typename From>
using Hears = Row<From, On<Signal::Noise>, Search, none, Do<hears>>;
template <typename From>
using Stuns = Row<From, On<Signal::Stun>, Stunned>;
template <typename From, Move move>
using Resumes = Row<From, MoveTimer, In<move>, none, Do<resumes<move>>>;
template <Move move>
using Hides = Row<Flee, MoveTimer, In<move>, none, Do<hidesAndResumes<move>>>;
template <Move move>
using KeepsOn = Row<In<move>, Tick, none, Do<keepOn<move>>>;
template <typename From>
using GivesUp = Row<From, Check, Holstered, none, Do<hasGivenUp>>;

// MSM tries the last row first.
struct Front : front::state_machine_def<Front> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    using initial_state = vector<Idle, Holstered, Calm>;

    Front(Game::Actor& actor, int seed) : data(actor, seed) {}

    template <typename... Any>
    void no_transition(const Any&...) {}

    // clang-format off
    struct transition_table : boost::mpl::vector49<
        Sees<Idle>, Sees<Patrol>, Sees<Rest>, Sees<Search>, Hears<Idle>, Hears<Patrol>, Hears<Rest>,
        Stuns<Idle>, Stuns<Patrol>, Stuns<Rest>, Stuns<Chase>, Stuns<Search>, Stuns<Flee>, Stuns<Stunned>,
        KeepsOn<Move::Idle>, KeepsOn<Move::Patrol>, KeepsOn<Move::Rest>, KeepsOn<Move::Chase>, KeepsOn<Move::Flee>,
        Resumes<Search, Move::Idle>, Resumes<Search, Move::Patrol>, Resumes<Search, Move::Rest>,
        Resumes<Stunned, Move::Idle>, Resumes<Stunned, Move::Patrol>, Resumes<Stunned, Move::Rest>,
        Hides<Move::Idle>, Hides<Move::Patrol>, Hides<Move::Rest>,
        Row<Idle, MoveTimer, Patrol>,
        Row<Patrol, Check, Idle, Do<nextWaypoint>, Do<hasArrived>>,
        Row<Patrol, Check, Rest, none, Do<isTired>>,
        Row<Rest, Check, Patrol, none, Do<isRested>>,
        Row<Chase, Check, Search, none, Do<&Body::hasLostPlayer>>,
        Row<Chase, Check, Flee, none, Do<isAfraid>>,
        Row<Chase, MoveTimer, none, Do<&Body::repath>>,
        Row<Holstered, Check, Aim, Do<draw>, Do<isInRange>>,
        GivesUp<Aim>, GivesUp<Fire>, GivesUp<Reload>,
        Row<Aim, Tick, none, Do<keepAiming>>,
        Row<Aim, Check, Fire, none, Do<hasAimed>>,
        Row<Fire, Check, Reload, none, Do<isEmpty>>,
        Row<Fire, On<Signal::CombatTimer>, none, Do<&Body::shoot>>,
        Row<Fire, On<Signal::Hit>, Aim>,
        Row<Reload, On<Signal::CombatTimer>, Aim, Do<refill>>,
        Row<Calm, Check, Wary, none, Do<angerAbove<15>>>,
        Row<Wary, Check, Angry, none, Do<angerAbove<45>>>,
        Row<Wary, On<Signal::MoodTimer>, Calm, none, Do<calmsDown>>,
        Row<Angry, Check, Wary, none, Do<hasCooled>>> {};
    // clang-format on

    SharedData data;
};

struct Machine : boost::msm::back::state_machine<Front> {
    Machine(std::reference_wrapper<Game::Actor> actor, int seed) : state_machine(actor, seed) {}

    void launch() { start(); }

    template <Signal signal>
    void process() {
        process_event(On<signal>());
    }
};

const bool isAdded = addLevel<Game, InLibrary<Machine>>("msm");

} // namespace
} // namespace stateyard::bench::npc
// NOLINTEND(readability-identifier-naming)
