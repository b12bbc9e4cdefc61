// What a state machine library leaves to the game: time, and trying guards until none holds.
#pragma once

#include "tests/bench/frames/npc.h"

namespace stateyard::bench::npc {

enum class Signal : std::uint8_t { Check, Tick, MoveTimer, CombatTimer, MoodTimer, Hit, Stun, Noise };

// Regions take their turns one after another, so guards read what was active when the round began.
struct SharedData : Body {
    using Body::Body;

    double argument = 0; // dt, or the loudness
    bool isChasing = false;
    bool isAngry = false;
    bool wasChasing = false;
    bool wasAngry = false;
    bool hasMoved = false;
};

// `Machine` has its SharedData as `data`, `launch()` and `process<Signal>()`.
template <typename Machine>
class InLibrary {
public:
    InLibrary(Game::Actor& actor, int seed) : machine_(std::ref(actor), seed) { machine_.launch(), settle(); }

    void sense(Game::Input input) { data().sense(input); }
    void mixVariables(Checksum& sum) const { machine_.data.mixVariables(sum); }
    void heal(int amount) { data().changeHealth(amount), settle(); }
    void taunt() { data().annoy(6), settle(); }
    void noise(double loudness) { data().argument = loudness, process<Signal::Noise>(), settle(); }

    void hit(int damage, bool stun) {
        data().changeHealth(-damage);
        data().annoy(damage * 1.5);
        if (stun)
            process<Signal::Stun>();
        process<Signal::Hit>();
        settle();
    }

    void update(double seconds) {
        data().argument = data().passTime(seconds, [this](std::int64_t due) {
            if (due == data().moveDue)
                process<Signal::MoveTimer>();
            else if (due == data().combatDue)
                process<Signal::CombatTimer>();
            else
                process<Signal::MoodTimer>();
            settle();
        });
        process<Signal::Tick>();
        data().calmDown(data().argument);
        settle();
    }

private:
    SharedData& data() { return machine_.data; }

    template <Signal signal>
    void process() {
        machine_.template process<signal>();
    }

    void settle() {
        do {
            data().wasChasing = data().isChasing;
            data().wasAngry = data().isAngry;
            data().hasMoved = false;
            process<Signal::Check>();
        } while (data().hasMoved);
    }

    Machine machine_;
};

enum class Combat : std::uint8_t { Holstered, Aim, Fire, Reload };
enum class Mood : std::uint8_t { Calm, Wary, Angry };

inline void enter(SharedData& data, Move move) {
    data.resume = move <= Move::Rest ? move : data.resume;
    data.isChasing = move == Move::Chase;
    data.begin(move);
    data.hasMoved = true;
}

inline void enter(SharedData& data, Combat combat) {
    data.combatDue = neverDue;
    if (combat == Combat::Fire)
        data.combatDue = data.now + 157 * millisecond;
    else if (combat == Combat::Reload)
        data.actor->play(Clip::Reload), data.combatDue = data.now + 1100 * millisecond;
    else
        data.aim = 0;
    data.hasMoved = true;
}

inline void enter(SharedData& data, Mood mood) {
    data.isAngry = mood == Mood::Angry;
    data.moodDue = mood == Mood::Wary ? data.now + 900 * millisecond : neverDue;
    if (data.isAngry)
        data.actor->bark(data.dice.between(0, 2));
    data.hasMoved = true;
}

inline void keepAiming(SharedData& data) {
    data.aim += data.argument * (data.isAngry ? 1.5 : 2.5);
}

inline bool staysWary(SharedData& data) {
    data.moodDue += 900 * millisecond;
    return data.anger >= 10;
}

} // namespace stateyard::bench::npc
