// The machines as a gameplay programmer would write them: a switch on the state, with no checks for overflow.
#include "tests/bench/events/comparison.h"

namespace stateyard::bench {
namespace {

class HandFlat {
public:
    [[gnu::noinline]] void send(FlatEvent event) {
        switch (state_) {
        case Idle:
            if (event == FlatEvent::C)
                state_ = GotC;
            break;
        case GotC:
            if (event == FlatEvent::Nine)
                state_ = Got9;
            else if (event != FlatEvent::C)
                state_ = Idle;
            break;
        case Got9:
            if (event == FlatEvent::Four) {
                ++opened_;
                state_ = Open;
                break;
            }
            [[fallthrough]];
        case Open: state_ = event == FlatEvent::C ? GotC : Idle; break;
        }
    }

    Ending ending() const { return {std::array{"Idle", "GotC", "Got9", "Open"}[state_], {{"opened", opened_}}}; }

private:
    enum Leaf : std::uint8_t { Idle, GotC, Got9, Open };

    Leaf state_ = Idle;
    int opened_ = 0;
};

class HandNested {
public:
    [[gnu::noinline]] void send(NestedEvent event) {
        switch (state_) {
        case Stunned:
            if (event == NestedEvent::Tick)
                return move(1, 2, Chase);
            return inAlive(event, 2);
        case Idle: return inCalm(event, Patrol);
        case Patrol: return inCalm(event, Rest);
        case Rest: return inCalm(event, Idle);
        case Chase:
            if (event == NestedEvent::Near)
                return move(1, 1, Attack);
            if (event == NestedEvent::Hit)
                return move(1, 1, Flee);
            return inCombat(event);
        case Attack:
            if (event != NestedEvent::Fire)
                return inCombat(event);
            if (ammo_ <= 0)
                return move(1, 1, Reload);
            --ammo_;
            ++moves_;
            return;
        case Reload:
            if (event != NestedEvent::Tick)
                return inCombat(event);
            ammo_ = 2;
            return move(1, 1, Attack);
        case Flee: return event == NestedEvent::Tick ? move(1, 1, Chase) : inCombat(event);
        case Dead:
            if (event == NestedEvent::Tick) {
                hp_ = 5;
                move(1, 2, Stunned);
            }
        }
    }

    Ending ending() const {
        return {std::array{"Stunned", "Idle", "Patrol", "Rest", "Chase", "Attack", "Reload", "Flee", "Dead"}[state_],
                {{"hp", hp_}, {"ammo", ammo_}, {"entries", entries_}, {"exits", exits_}, {"moves", moves_}}};
    }

private:
    enum Leaf : std::uint8_t { Stunned, Idle, Patrol, Rest, Chase, Attack, Reload, Flee, Dead };

    void move(int left, int entered, Leaf target) {
        exits_ += left;
        ++moves_;
        entries_ += entered;
        state_ = target;
    }

    void inAlive(NestedEvent event, int depth) {
        if (event != NestedEvent::Hit)
            return;
        if (hp_ <= 1)
            return move(depth, 1, Dead);
        --hp_;
        ++moves_;
    }

    void inCalm(NestedEvent event, Leaf next) {
        if (event == NestedEvent::Tick)
            move(1, 1, resume_ = next);
        else if (event == NestedEvent::See)
            move(2, 2, Chase);
        else
            inAlive(event, 3);
    }

    void inCombat(NestedEvent event) {
        if (event == NestedEvent::Lost)
            move(2, 2, resume_);
        else if (event == NestedEvent::Stun)
            move(2, 1, Stunned);
        else
            inAlive(event, 3);
    }

    Leaf state_ = Stunned;
    Leaf resume_ = Idle;
    int hp_ = 5;
    int ammo_ = 2;
    int entries_ = 2;
    int exits_ = 0;
    int moves_ = 0;
};

using namespace std::chrono_literals;

bool runsOut(std::chrono::nanoseconds& left, std::chrono::nanoseconds dt) {
    left -= dt;
    return left <= 0ns;
}

class HandBusy {
public:
    [[gnu::noinline]] void send(BusyEvent event, BusyGame& game) {
        if (event == BusyEvent::See && legs_ != Chase) {
            legs_ = Chase;
            game.walk();
        } else if (event == BusyEvent::Lost && legs_ == Chase) {
            legs_ = Search;
            legsLeft_ = 40ms;
        } else if (event == BusyEvent::Fire && gun_ == Ready && ammo_ == 0) {
            gun_ = Reloading;
            gunLeft_ = 100ms;
        } else if (event == BusyEvent::Fire && gun_ == Ready && game.hasClearShot()) {
            game.shoot(--ammo_);
            gun_ = Cooling;
            gunLeft_ = 20ms;
        }
    }

    [[gnu::noinline]] void hit(int damage) {
        if (0 < hp_ && hp_ <= damage)
            bodyLeft_ = 200ms;
        hp_ = std::max(hp_ - damage, 0);
    }

    [[gnu::noinline]] void update(std::chrono::nanoseconds dt, BusyGame& game) {
        if (legs_ != Chase) {
            for (legsLeft_ -= dt; legsLeft_ <= 0ns; legsLeft_ += 50ms) {
                if (legs_ == Patrol)
                    game.walk();
                legs_ = Patrol;
            }
        }
        if (gun_ != Ready && runsOut(gunLeft_, dt)) {
            ammo_ = gun_ == Reloading ? 6 : ammo_;
            gun_ = Ready;
        }
        if (hp_ == 0 && runsOut(bodyLeft_, dt))
            hp_ = 100;
    }

    Ending ending() const {
        return {std::string(std::array{"Patrol ", "Chase ", "Search "}[legs_]) +
                    std::array{"Ready ", "Cooling ", "Reloading "}[gun_] + (hp_ > 0 ? "Up" : "Down"),
                {{"hp", hp_}, {"ammo", ammo_}}};
    }

private:
    enum Legs : std::uint8_t { Patrol, Chase, Search };
    enum Gun : std::uint8_t { Ready, Cooling, Reloading };

    std::chrono::nanoseconds legsLeft_ = 50ms;
    std::chrono::nanoseconds gunLeft_{};
    std::chrono::nanoseconds bodyLeft_{};
    Legs legs_ = Patrol;
    Gun gun_ = Ready;
    int hp_ = 100;
    int ammo_ = 6;
};

template <typename Npc, typename Event>
struct HandDriver {
    static constexpr bool hasTime = false;

    explicit HandDriver(const test::Workload&) {}
    static Npc make() { return {}; }
    static Event lookUp(const char* name) { return eventCalled<Event>(name); }
    static void send(Npc& npc, Event event) { npc.send(event); }
    static Ending ending(const Npc& npc) { return npc.ending(); }
};

struct HandBusyDriver {
    static constexpr bool hasTime = true;

    explicit HandBusyDriver(const test::Workload&) {}
    static HandBusy make() { return {}; }
    static BusyEvent lookUp(const char* name) { return eventCalled<BusyEvent>(name); }
    void update(HandBusy& npc, std::chrono::nanoseconds dt) { npc.update(dt, game); }
    Ending ending(const HandBusy& npc) const { return withCalls(npc.ending(), game); }

    void send(HandBusy& npc, BusyEvent event) {
        if (event == BusyEvent::Frame)
            npc.update(frameTime, game);
        else if (event == BusyEvent::Hit)
            npc.hit(hitDamage);
        else
            npc.send(event, game);
    }

    BusyGame game;
};

const bool handIsAdded = addBenchmarks("hand", {{Pattern::Flat, makeHandWritten},
                                                {Pattern::Nested, makeHandWritten},
                                                {Pattern::Crowd, makeHandWritten},
                                                {Pattern::Busy, makeHandWritten},
                                                {Pattern::Idle, makeHandWritten}});

} // namespace

std::unique_ptr<Runner> makeHandWritten(const test::Workload& workload) {
    if (&workload == &test::flatWorkload)
        return makeRunner<HandDriver<HandFlat, FlatEvent>>(workload);
    if (&workload == &test::nestedWorkload)
        return makeRunner<HandDriver<HandNested, NestedEvent>>(workload);
    return makeRunner<HandBusyDriver>(workload);
}

} // namespace stateyard::bench
