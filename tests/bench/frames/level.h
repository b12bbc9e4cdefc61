// Games of 10,000 units that are updated in each of 300 frames. Each implementation is timed only if it makes the same
// calls to the game, and ends with the same variables, as the hand-written one. This header keeps to C++17 for Boost.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace stateyard::bench {

constexpr int unitCount = 10'000;
constexpr int frameCount = 300;
// Hand-written timers count nanoseconds, as in any game that must replay.
constexpr std::int64_t millisecond = 1'000'000;
constexpr std::int64_t neverDue = std::numeric_limits<std::int64_t>::max();

inline std::int64_t nanosecondsOf(double seconds) {
    return static_cast<std::int64_t>(seconds * 1e9 + 0.5); // NOLINT(bugprone-incorrect-roundings): as a game would
}

// The generator that docs/language.md describes.
class Pcg32 {
public:
    explicit Pcg32(std::uint64_t seed) : state_((increment + seed) * multiplier + increment) {}

    int between(int low, int high) {
        const std::uint32_t choices = high - low + 1;
        std::uint32_t draw = next();
        while (draw < -choices % choices)
            draw = next();
        return low + static_cast<int>(draw % choices);
    }

private:
    static constexpr std::uint64_t multiplier = 6364136223846793005;
    static constexpr std::uint64_t increment = 109;

    std::uint32_t next() {
        const auto mixed = static_cast<std::uint32_t>(((state_ >> 18U) ^ state_) >> 27U);
        const auto turn = static_cast<unsigned>(state_ >> 59U);
        state_ = state_ * multiplier + increment;
        return mixed >> turn | mixed << (-turn & 31U);
    }

    std::uint64_t state_;
};

struct Checksum {
    void mix(std::uint64_t number) {
        const std::uint64_t product = (hash ^ number) * 0x9E3779B97F4A7C15;
        hash = product << 29U | product >> 35U;
    }

    void mixReal(double number) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        mix(bits);
    }

    std::uint64_t hash = 0;
};

class Level {
public:
    virtual ~Level() = default;

    // Makes the units and starts them. What it allocates counts as their size.
    virtual void spawn() = 0;
    virtual void playFrame(int frame, double seconds) = 0;
    virtual std::uint64_t checksum() const = 0;
};

// `Game` has the `Actor` that stands for a unit in the engine, a `script()` with an `Input` for each unit in each
// frame, and `sendEvent(unit, input)`. A unit has `sense(input)`, a method for each event, `update` and `mixVariables`.
template <typename Game, typename Unit>
class LevelOf : public Level {
public:
    LevelOf() = default;
    LevelOf(const LevelOf&) = delete;
    LevelOf& operator=(const LevelOf&) = delete;
    ~LevelOf() override {
        std::destroy_n(units_, unitCount);
        std::allocator<Unit>().deallocate(units_, unitCount);
    }

    // Not in a vector, since some units cannot move.
    void spawn() override {
        units_ = std::allocator<Unit>().allocate(unitCount);
        for (int unit = 0; unit < unitCount; ++unit)
            new (units_ + unit) Unit(actors_[unit], unit);
    }

    void playFrame(int frame, double seconds) override {
        const typename Game::Input* next = &Game::script()[std::size_t{unitCount} * frame];
        for (Unit *unit = units_, *end = units_ + unitCount; unit != end; ++unit) {
            const typename Game::Input input = *next++;
            unit->sense(input);
            Game::sendEvent(*unit, input);
            unit->update(seconds);
        }
    }

    std::uint64_t checksum() const override {
        Checksum sum;
        for (int unit = 0; unit < unitCount; ++unit) {
            sum.mix(actors_[unit].hash);
            units_[unit].mixVariables(sum);
        }
        return sum.hash;
    }

private:
    std::vector<typename Game::Actor> actors_{unitCount};
    Unit* units_ = nullptr;
};

using MakeLevel = std::function<std::unique_ptr<Level>()>;

// Registers the benchmark `game`/`implementation`. Each game needs one that is called "hand".
bool addLevel(const std::string& game, const std::string& implementation, const MakeLevel& make);

template <typename Game, typename Unit>
bool addLevel(const std::string& implementation) {
    return addLevel(Game::name, implementation, [] { return std::make_unique<LevelOf<Game, Unit>>(); });
}

} // namespace stateyard::bench
