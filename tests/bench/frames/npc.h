// The game around tests/workloads/guard.machine.json. In each frame an NPC gets two inputs, and one time in ten an
// event.
#pragma once

#include "tests/bench/frames/level.h"

#include <algorithm>

namespace stateyard::bench::npc {

enum class Clip : std::uint8_t { Idle, Walk, Sit, Run, Look, Stagger, Draw, Reload };
enum class Move : std::uint8_t { Idle, Patrol, Rest, Chase, Search, Flee, Stunned };

struct Game {
    static constexpr const char* name = "npc";

    // Calls to the engine are not inlined in any implementation.
    struct Actor : Checksum {
        [[gnu::noinline]] void play(Clip clip) { mix(100 + static_cast<int>(clip)); }
        [[gnu::noinline]] void shoot(int damage, double range) { mix(200 + damage), mixReal(range); }
        [[gnu::noinline]] void repath(double range) { mix(300), mixReal(range); }
        [[gnu::noinline]] void bark(int line) { mix(400 + line); }
        [[gnu::noinline]] bool hasCover() { return mix(600), hash >> 63U != 0; }
        [[gnu::noinline]] double pathLength(int waypoint) {
            return mix(500 + waypoint), 0.5 + static_cast<double>(hash >> 61U) * 0.25;
        }
    };

    enum class Event : std::uint8_t { None, Hit, StunningHit, Noise, Heal, Taunt };

    struct Input {
        float number; // the distance to the player
        bool flag;    // whether the player is visible
        Event event;
        std::uint8_t amount;
    };

    static const std::vector<Input>& script();

    template <typename Unit>
    static void sendEvent(Unit& unit, Input input) {
        switch (input.event) {
        case Event::None: break;
        case Event::Hit:
        case Event::StunningHit: unit.hit(input.amount, input.event == Event::StunningHit); break;
        case Event::Noise: unit.noise(input.amount * 1.25); break;
        case Event::Heal: unit.heal(input.amount); break;
        case Event::Taunt: unit.taunt(); break;
        }
    }
};

// What an NPC has besides its states, and the actions on it. The hand-written NPC and those in other libraries share
// it.
struct Body {
    Body(Game::Actor& engine, int seed) : actor(&engine), dice(seed) {}

    void sense(Game::Input input) {
        distance = input.number;
        visible = input.flag;
    }

    void mixVariables(Checksum& sum) const {
        for (const double value : {stamina, anger, aim, leg, 1.0 * health, 1.0 * waypoint, 1.0 * ammo})
            sum.mixReal(value);
    }

    void rest(double amount) { stamina = std::min(stamina + amount, 100.0); }
    void tire(double amount) { stamina = std::max(stamina - amount, 0.0); }
    void annoy(double amount) { anger = std::min(anger + amount, 100.0); }
    void calmDown(double dt) { anger = std::max(anger - 12 * dt, 0.0); }
    void changeHealth(int amount) { health = std::clamp(health + amount, 0, 100); }
    bool seesPlayer() const { return visible && distance < 15; }
    bool hasLostPlayer() const { return !visible || distance > 22; }

    void begin(Move move) {
        moveDue = neverDue;
        switch (move) {
        case Move::Idle: actor->play(Clip::Idle), moveDue = now + 125 * millisecond * dice.between(2, 8); break;
        case Move::Patrol: leg = actor->pathLength(waypoint), actor->play(Clip::Walk); break;
        case Move::Rest: actor->play(Clip::Sit); break;
        case Move::Chase: actor->play(Clip::Run), moveDue = now + 230 * millisecond; break;
        case Move::Search: actor->play(Clip::Look), moveDue = now + 1300 * millisecond; break;
        case Move::Flee: actor->play(Clip::Run), moveDue = now + 610 * millisecond; break;
        case Move::Stunned: actor->play(Clip::Stagger), moveDue = now + 700 * millisecond; break;
        }
    }

    void keepOn(Move move, double dt) {
        switch (move) {
        case Move::Idle: rest(2 * dt); break;
        case Move::Patrol: leg -= 1.5 * dt, tire(8 * dt); break;
        case Move::Rest: rest(30 * dt); break;
        case Move::Chase: tire(10 * dt); break;
        case Move::Flee: tire(25 * dt); break;
        default: break;
        }
    }

    void repath() {
        moveDue += 230 * millisecond;
        actor->repath(distance);
    }

    bool findsCover() {
        moveDue += 610 * millisecond;
        return actor->hasCover();
    }

    void shoot() {
        combatDue += 157 * millisecond;
        actor->shoot(dice.between(5, 12), distance);
        --ammo;
    }

    // Calls `fire` with the deadline of each timer that falls due. Gives dt.
    template <typename Fire>
    double passTime(double seconds, Fire fire) {
        const std::int64_t step = nanosecondsOf(seconds);
        const std::int64_t end = now + step;
        for (std::int64_t due = 0; (due = std::min({moveDue, combatDue, moodDue})) <= end;)
            fire(now = due);
        now = end;
        return static_cast<double>(step) / 1e9;
    }

    Game::Actor* actor;
    Pcg32 dice;
    std::int64_t now = 0;
    std::int64_t moveDue = neverDue;
    std::int64_t combatDue = neverDue;
    std::int64_t moodDue = neverDue;
    double distance = 30;
    double stamina = 30;
    double anger = 0;
    double aim = 0;
    double leg = 0;
    int health = 60;
    int waypoint = 0;
    int ammo = 4;
    bool visible = false;
    Move resume = Move::Idle;
};

} // namespace stateyard::bench::npc
