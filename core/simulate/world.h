// A game that the simulator can run: many machines, and whatever moves them. It must be deterministic.
#pragma once

#include "stateyard/instance.h"

namespace stateyard::simulate {

// Units are numbered from 0, and all are there throughout. One that has yet to appear has not started.
enum class UnitId : std::uint32_t {};

class World {
public:
    static constexpr std::chrono::milliseconds frame{20};

    virtual ~World() = default;

    // The simulator takes over their tracers, logs and faults.
    virtual std::vector<Host*> hosts() = 0;
    virtual std::uint32_t unitCount() const = 0;
    virtual const Instance& instance(UnitId unit) const = 0;
    virtual std::string name(UnitId unit) const = 0;

    virtual void start() = 0;
    // One `frame`.
    virtual void update() = 0;
    virtual bool isOver() const = 0;
    // Gives a function that puts everything back as it is now, as often as it is called.
    virtual std::function<void()> remember() = 0;

    UnitId unitOf(const Instance& one) const {
        std::uint32_t unit = 0;
        while (unit + 1 < unitCount() && &instance(UnitId{unit}) != &one)
            ++unit;
        return UnitId{unit};
    }
};

// A world, and the unit of it that is being watched.
struct WatchedUnit {
    std::shared_ptr<World> world;
    UnitId unit{};

    explicit operator bool() const { return world != nullptr; }
    const Instance& instance() const { return world->instance(unit); }
    // Nothing for the watched unit, and where there is no world.
    std::optional<UnitId> otherUnit(const Instance& one) const {
        return !world || &one == &instance() ? std::nullopt : std::optional(world->unitOf(one));
    }
};

} // namespace stateyard::simulate
