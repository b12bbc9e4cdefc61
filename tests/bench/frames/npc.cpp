// The NPC by hand, as generated code and loaded from its file.
#include "tests/bench/frames/npc.h"

#include "guard.hpp"
#include "tests/bench/frames/loaded_level.h"

namespace stateyard::bench::npc {
namespace {

Game::Event eventFor(int roll) {
    using enum Game::Event;
    for (const auto& [limit, event] : {std::pair(22, Hit), {24, StunningHit}, {74, Noise}, {84, Heal}, {100, Taunt}}) {
        if (roll < limit)
            return event;
    }
    return None;
}

std::vector<Game::Input> writeScript() {
    std::vector<Game::Input> script(std::size_t{unitCount} * frameCount);
    for (int unit = 0; unit < unitCount; ++unit) {
        Pcg32 dice(1'000'000 + unit);
        int centimetres = dice.between(200, 4000);
        int speed = 0;
        bool visible = dice.between(0, 3) != 0;
        for (int frame = 0; frame < frameCount; ++frame) {
            speed = dice.between(0, 39) == 0 ? dice.between(-10, 8) : speed;
            visible = dice.between(0, visible ? 299 : 89) == 0 ? !visible : visible;
            centimetres = std::clamp(centimetres + speed, 100, 6000);
            script[std::size_t{unitCount} * frame + unit] = {static_cast<float>(centimetres) * 0.01F, visible,
                                                             eventFor(dice.between(0, 999)),
                                                             static_cast<std::uint8_t>(dice.between(1, 16))};
        }
    }
    return script;
}

// One enum and one timer for each region.
class HandWritten : public Body {
public:
    HandWritten(Game::Actor& engine, int seed) : Body(engine, seed) { enter(Move::Idle), settle(); }

    void hit(int damage, bool stun) {
        changeHealth(-damage);
        annoy(damage * 1.5);
        if (stun)
            enter(Move::Stunned);
        if (combat_ == Combat::Fire)
            enter(Combat::Aim);
        settle();
    }

    void noise(double loudness) {
        if (move_ <= Move::Rest && loudness > distance)
            enter(Move::Search);
        settle();
    }

    void heal(int amount) { changeHealth(amount), settle(); }
    void taunt() { annoy(6), settle(); }

    void update(double seconds) {
        const double dt = passTime(seconds, [this](std::int64_t due) {
            due == moveDue ? moveTimer() : (due == combatDue ? combatTimer() : moodTimer());
            settle();
        });
        keepOn(move_, dt);
        if (combat_ == Combat::Aim)
            aim += dt * (mood_ == Mood::Angry ? 1.5 : 2.5);
        calmDown(dt);
        settle();
    }

private:
    enum class Combat : std::uint8_t { Holstered, Aim, Fire, Reload };
    enum class Mood : std::uint8_t { Calm, Wary, Angry };

    void enter(Move next) {
        resume = move_ <= Move::Rest ? move_ : resume;
        begin(move_ = next);
    }

    void enter(Combat next) {
        if (combat_ == Combat::Holstered)
            actor->play(Clip::Draw);
        combat_ = next;
        combatDue = neverDue;
        if (next == Combat::Fire)
            combatDue = now + 157 * millisecond;
        else if (next == Combat::Reload)
            actor->play(Clip::Reload), combatDue = now + 1100 * millisecond;
        else
            aim = 0;
    }

    void enter(Mood next) {
        mood_ = next;
        moodDue = next == Mood::Wary ? now + 900 * millisecond : neverDue;
        if (next == Mood::Angry)
            actor->bark(dice.between(0, 2));
    }

    void moveTimer() {
        if (move_ == Move::Idle)
            enter(Move::Patrol);
        else if (move_ == Move::Chase)
            repath();
        else if (move_ != Move::Flee || findsCover())
            enter(resume);
    }

    void combatTimer() { combat_ == Combat::Fire ? shoot() : (ammo = 4, enter(Combat::Aim)); }
    void moodTimer() { anger < 10 ? enter(Mood::Calm) : void(moodDue += 900 * millisecond); }

    Move nextMove() const {
        switch (move_) {
        case Move::Patrol:
            if (stamina < 20)
                return Move::Rest;
            if (leg <= 0)
                return Move::Idle;
            break;
        case Move::Rest:
            if (stamina > 50)
                return Move::Patrol;
            break;
        case Move::Chase:
            if (health < 30 && mood_ != Mood::Angry)
                return Move::Flee;
            return hasLostPlayer() ? Move::Search : move_;
        case Move::Flee:
        case Move::Stunned: return move_;
        default: break;
        }
        return seesPlayer() ? Move::Chase : move_;
    }

    Combat nextCombat() const {
        if (combat_ == Combat::Holstered)
            return move_ == Move::Chase && distance < 12 ? Combat::Aim : combat_;
        if (combat_ == Combat::Aim && aim >= 1)
            return Combat::Fire;
        if (combat_ == Combat::Fire && ammo == 0)
            return Combat::Reload;
        return move_ == Move::Chase ? combat_ : Combat::Holstered;
    }

    Mood nextMood() const {
        if (mood_ == Mood::Calm)
            return anger > 15 ? Mood::Wary : mood_;
        if (mood_ == Mood::Wary)
            return anger > 45 ? Mood::Angry : mood_;
        return anger < 30 ? Mood::Wary : mood_;
    }

    void settle() {
        while (true) {
            const Move move = nextMove();
            const Combat combat = nextCombat();
            const Mood mood = nextMood();
            if (move == move_ && combat == combat_ && mood == mood_)
                return;
            if (move_ == Move::Patrol && move == Move::Idle)
                waypoint = (waypoint + 1) % 4;
            if (move != move_)
                enter(move);
            if (combat != combat_)
                enter(combat);
            if (mood != mood_)
                enter(mood);
        }
    }

    Move move_ = Move::Idle;
    Combat combat_ = Combat::Holstered;
    Mood mood_ = Mood::Calm;
};

// Generated code does not tell a host function which instance calls it, so each NPC is its own host.
class Generated final : machines::Guard::Host {
public:
    Generated(Game::Actor& actor, int seed) : actor_(&actor) { machine_.seed(seed), machine_.start(); }

    void sense(Game::Input input) { machine_.setDistance(input.number), machine_.setVisible(input.flag); }
    void hit(int damage, bool stun) { machine_.sendHit(damage, stun); }
    void noise(double loudness) { machine_.sendNoise(loudness); }
    void heal(int amount) { machine_.sendHeal(amount); }
    void taunt() { machine_.sendTaunt(); }
    void update(double seconds) { machine_.update(seconds); }

    void mixVariables(Checksum& sum) const {
        for (const double value : {machine_.getStamina(), machine_.getAnger(), machine_.getAim(), machine_.getLeg(),
                                   1.0 * machine_.getHealth(), 1.0 * machine_.getWaypoint(), 1.0 * machine_.getAmmo()})
            sum.mixReal(value);
    }

private:
    void play(machines::Guard::Clip clip) override { actor_->play(static_cast<Clip>(clip)); }
    void shoot(int damage, double range) override { actor_->shoot(damage, range); }
    void repath(double range) override { actor_->repath(range); }
    void bark(int line) override { actor_->bark(line); }
    double pathLength(int waypoint) override { return actor_->pathLength(waypoint); }
    bool hasCover() override { return actor_->hasCover(); }

    Game::Actor* actor_;
    machines::Guard machine_{*this};
};

struct Binding {
    static constexpr std::array checkedVariables{"stamina", "anger", "aim", "leg", "health", "waypoint", "ammo"};

    struct Events {
        void hit(int damage, bool stun) const { machine.send(ids.hit, {damage, stun}); }
        void noise(double loudness) const { machine.send(ids.noise, {loudness}); }
        void heal(int amount) const { machine.send(ids.heal, {amount}); }
        void taunt() const { machine.send(ids.taunt); }

        const Binding& ids;
        Instance& machine;
    };

    static Game::Actor& of(Instance& machine) { return *static_cast<Game::Actor*>(machine.owner()); }

    Binding() {
        host.bind("play", [](Instance& npc, Clip clip) { of(npc).play(clip); });
        host.bind("shoot", [](Instance& npc, int damage, double range) { of(npc).shoot(damage, range); });
        host.bind("repath", [](Instance& npc, double range) { of(npc).repath(range); });
        host.bind("bark", [](Instance& npc, int line) { of(npc).bark(line); });
        host.bind("pathLength", [](Instance& npc, int waypoint) { return of(npc).pathLength(waypoint); });
        host.bind("hasCover", [](Instance& npc) { return of(npc).hasCover(); });
    }

    Host host{loadFile(STATEYARD_SOURCE_DIR "/tests/workloads/guard.machine.json").program};
    VariableId number = host.program().findVariable("distance").value();
    VariableId flag = host.program().findVariable("visible").value();
    EventId hit = host.program().findEvent("hit").value();
    EventId noise = host.program().findEvent("noise").value();
    EventId heal = host.program().findEvent("heal").value();
    EventId taunt = host.program().findEvent("taunt").value();
};

const bool isAdded =
    addLevel<Game, HandWritten>("hand") && addLevel<Game, Generated>("generated") && addLoadedLevels<Game, Binding>();

} // namespace

const std::vector<Game::Input>& Game::script() {
    static const std::vector<Input> inputs = writeScript();
    return inputs;
}

} // namespace stateyard::bench::npc
