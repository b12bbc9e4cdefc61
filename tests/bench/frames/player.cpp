// A platform game's hero, from tests/workloads/player.machine.json. Unlike the NPC, it calls the game in every frame,
// and it raises, delays and cancels events.
#include "player.hpp"

#include "tests/bench/frames/loaded_level.h"

#include <cmath>

namespace stateyard::bench::player {
namespace {

using Sound = machines::Player::Sound;

struct Game {
    static constexpr const char* name = "player";

    struct Actor : Checksum {
        [[gnu::noinline]] void move(double dx, double dy) { mixReal(dx), mixReal(dy); }
        [[gnu::noinline]] void sound(Sound which) { mix(100 + static_cast<int>(which)); }
        [[gnu::noinline]] void strike(int damage) { mix(200 + damage); }
    };

    enum class Event : std::uint8_t { Jump, Release, Attack, Dash, Hurt, None };

    struct Input {
        float number; // the stick
        bool flag;    // whether there is ground below
        Event event;
        std::uint8_t damage;
    };

    static Event eventFor(int roll) {
        constexpr std::array limits{30, 50, 80, 88, 96};
        return static_cast<Event>(std::ranges::upper_bound(limits, roll) - limits.begin());
    }

    static std::vector<Input> writeScript() {
        std::vector<Input> all(std::size_t{unitCount} * frameCount);
        for (int unit = 0; unit < unitCount; ++unit) {
            Pcg32 dice(2'000'000 + unit);
            float stick = 0;
            bool grounded = true;
            for (int frame = 0; frame < frameCount; ++frame) {
                stick = dice.between(0, 24) == 0 ? static_cast<float>(dice.between(-2, 2)) / 2 : stick;
                grounded = dice.between(0, grounded ? 79 : 29) == 0 ? !grounded : grounded;
                all[std::size_t{unitCount} * frame + unit] = {stick, grounded, eventFor(dice.between(0, 999)),
                                                              static_cast<std::uint8_t>(dice.between(10, 60))};
            }
        }
        return all;
    }

    static const std::vector<Input>& script() {
        static const std::vector<Input> inputs = writeScript();
        return inputs;
    }

    template <typename Unit>
    static void sendEvent(Unit& unit, Input input) {
        switch (input.event) {
        case Event::Jump: unit.jump(); break;
        case Event::Release: unit.release(); break;
        case Event::Attack: unit.attack(); break;
        case Event::Dash: unit.dash(); break;
        case Event::Hurt: unit.hurt(input.damage); break;
        case Event::None: break;
        }
    }
};

class HandWritten {
public:
    HandWritten(Game::Actor& actor, int seed) : actor_(&actor), dice_(seed) {}

    void sense(Game::Input input) { stick_ = input.number, grounded_ = input.flag; }

    void jump() {
        if (body_ <= Body::Run || (isInAir() && jumps_ > 0))
            enter(Body::Rise);
        else if (isInAir())
            buffered_ = true, forgetDue_ = now_ + 127 * millisecond;
        settle();
    }

    void release() {
        vy_ *= body_ == Body::Rise ? 0.4 : 1;
        settle();
    }

    void attack() {
        if (body_ != Body::Dead && sword_ != Sword::Swing && combo_ < 3) {
            sword_ = Sword::Swing;
            actor_->strike(++combo_ * 5 + dice_.between(0, 3));
            swordDue_ = now_ + 239'100'000;
        }
        settle();
    }

    void dash() {
        if (body_ < Body::Dash && energy_ >= 30)
            energy_ -= 30, enter(Body::Dash);
        settle();
    }

    void hurt(int damage) {
        hp_ = body_ < Body::Dash ? std::max(hp_ - damage, 0) : hp_;
        settle();
    }

    void update(double seconds) {
        const std::int64_t step = nanosecondsOf(seconds);
        const std::int64_t end = now_ + step;
        for (std::int64_t due = 0; (due = std::min({bodyDue_, swordDue_, forgetDue_})) <= end; settle())
            fire(now_ = due);
        now_ = end;
        const double dt = static_cast<double>(step) / 1e9;
        actor_->move(vx_ * dt, vy_ * dt);
        if (body_ != Body::Dead)
            energy_ = std::min(energy_ + 20 * dt, 100.0);
        if (body_ <= Body::Run) {
            vx_ += (stick_ * 8 - vx_) * std::min(12 * dt, 1.0);
        } else if (isInAir()) {
            vy_ = std::max(vy_ - 30 * dt, -25.0);
            vx_ = std::clamp(vx_ + stick_ * 20 * dt, -16.0, 16.0);
        }
        settle();
    }

    void mixVariables(Checksum& sum) const {
        for (const double value : {vx_, vy_, energy_, 1.0 * hp_, 1.0 * jumps_, 1.0 * combo_})
            sum.mixReal(value);
    }

private:
    enum class Body : std::uint8_t { Stand, Run, Rise, Fall, Dash, Dead };
    enum class Sword : std::uint8_t { Ready, Swing, Recover };

    bool isInAir() const { return body_ == Body::Rise || body_ == Body::Fall; }
    void land() { vy_ = 0, jumps_ = 2, enter(Body::Stand); }
    void lowerSword() { sword_ = Sword::Ready, combo_ = 0, swordDue_ = neverDue; }

    void enter(Body next) {
        body_ = next;
        bodyDue_ = next == Body::Run ? now_ + 311 * millisecond : neverDue;
        if (next == Body::Rise) {
            buffered_ = false, --jumps_, vy_ = 12, actor_->sound(Sound::Jump);
        } else if (next == Body::Dash) {
            vx_ = stick_ < 0 ? -16 : 16, vy_ = 0, actor_->sound(Sound::Dash);
            bodyDue_ = now_ + 193 * millisecond;
        } else if (next == Body::Dead) {
            vx_ = vy_ = 0, actor_->sound(Sound::Die);
            bodyDue_ = now_ + 1709 * millisecond;
        }
    }

    void fire(std::int64_t due) {
        if (due == forgetDue_)
            buffered_ = false, forgetDue_ = neverDue;
        else if (due == swordDue_ && sword_ == Sword::Swing)
            sword_ = Sword::Recover, swordDue_ += 373'300'000;
        else if (due == swordDue_)
            lowerSword();
        else if (body_ == Body::Run)
            bodyDue_ += 311 * millisecond, actor_->sound(Sound::Step);
        else if (body_ == Body::Dash)
            enter(Body::Fall);
        else
            hp_ = 100, land();
    }

    Body next() const {
        if (body_ <= Body::Run) {
            if (const Body gait = std::abs(vx_) > 0.5 ? Body::Run : Body::Stand; gait != body_)
                return gait;
            if (buffered_ || !grounded_)
                return buffered_ ? Body::Rise : Body::Fall;
        } else if (body_ == Body::Rise ? vy_ <= 0 : body_ == Body::Fall && grounded_) {
            return body_ == Body::Rise ? Body::Fall : Body::Stand;
        }
        return hp_ == 0 ? Body::Dead : body_;
    }

    void settle() {
        bool hasLanded = false;
        for (Body body = next(); body != body_; body = next()) {
            if (body_ == Body::Fall && body == Body::Stand)
                actor_->sound(Sound::Land), land(), hasLanded = true;
            else
                enter(body);
        }
        if (hasLanded && sword_ == Sword::Recover)
            lowerSword();
    }

    Game::Actor* actor_;
    Pcg32 dice_;
    std::int64_t now_ = 0;
    std::int64_t bodyDue_ = neverDue;
    std::int64_t swordDue_ = neverDue;
    std::int64_t forgetDue_ = neverDue;
    double stick_ = 0;
    double vx_ = 0;
    double vy_ = 0;
    double energy_ = 100;
    int hp_ = 100;
    int jumps_ = 2;
    int combo_ = 0;
    bool grounded_ = true;
    bool buffered_ = false;
    Body body_ = Body::Stand;
    Sword sword_ = Sword::Ready;
};

class Generated final : machines::Player::Host {
public:
    Generated(Game::Actor& actor, int seed) : actor_(&actor) { machine_.seed(seed), machine_.start(); }

    void sense(Game::Input input) { machine_.setStick(input.number), machine_.setGrounded(input.flag); }
    void jump() { machine_.sendJump(); }
    void release() { machine_.sendRelease(); }
    void attack() { machine_.sendAttack(); }
    void dash() { machine_.sendDash(); }
    void hurt(int damage) { machine_.sendHurt(damage); }
    void update(double seconds) { machine_.update(seconds); }

    void mixVariables(Checksum& sum) const {
        for (const double value : {machine_.getVx(), machine_.getVy(), machine_.getEnergy(), 1.0 * machine_.getHp(),
                                   1.0 * machine_.getJumps(), 1.0 * machine_.getCombo()})
            sum.mixReal(value);
    }

private:
    void move(double dx, double dy) override { actor_->move(dx, dy); }
    void sound(Sound which) override { actor_->sound(which); }
    void strike(int damage) override { actor_->strike(damage); }

    Game::Actor* actor_;
    machines::Player machine_{*this};
};

struct Binding {
    static constexpr std::array checkedVariables{"vx", "vy", "energy", "hp", "jumps", "combo"};

    struct Events {
        void jump() const { machine.send(ids.jump); }
        void release() const { machine.send(ids.release); }
        void attack() const { machine.send(ids.attack); }
        void dash() const { machine.send(ids.dash); }
        void hurt(int damage) const { machine.send(ids.hurt, {damage}); }

        const Binding& ids;
        Instance& machine;
    };

    static Game::Actor& of(Instance& machine) { return *static_cast<Game::Actor*>(machine.owner()); }

    Binding() {
        host.bind("move", [](Instance& hero, double dx, double dy) { of(hero).move(dx, dy); });
        host.bind("sound", [](Instance& hero, Sound which) { of(hero).sound(which); });
        host.bind("strike", [](Instance& hero, int damage) { of(hero).strike(damage); });
    }

    Host host{loadFile(STATEYARD_SOURCE_DIR "/tests/workloads/player.machine.json").program};
    VariableId number = host.program().findVariable("stick").value();
    VariableId flag = host.program().findVariable("grounded").value();
    EventId jump = host.program().findEvent("jump").value();
    EventId release = host.program().findEvent("release").value();
    EventId attack = host.program().findEvent("attack").value();
    EventId dash = host.program().findEvent("dash").value();
    EventId hurt = host.program().findEvent("hurt").value();
};

const bool isAdded =
    addLevel<Game, HandWritten>("hand") && addLevel<Game, Generated>("generated") && addLoadedLevels<Game, Binding>();

} // namespace
} // namespace stateyard::bench::player
