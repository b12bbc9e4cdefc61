// The three machines, bound to the game: what each can sense, and what it can do.
#pragma once

#include "core/support/expected.h"
#include "stateyard/instance.h"

namespace stateyard::towers {

enum class Part : std::uint8_t { HierarchicalTower, FlatTower, Enemy };
constexpr std::array<std::string_view, 3> machineFiles{"tower-defense.machine.json", "flat-tower.machine.json",
                                                       "enemy.machine.json"};

// The variables that a battle writes.
enum class Sense : std::uint8_t {
    Damage,
    ReloadTime,
    Range,
    Health,
    FullHealth,
    HasSkill,
    EnemiesInRange,
    ChoosesTargets,
    UsesSpecialAttacks,
    MaySilence,
    TowerDistance,
    Trapped,
};

// What a unit can ask and do during its turn. An instance's owner points at one of these.
class Turn {
public:
    virtual ~Turn() = default;
    virtual void noteFault(const std::string& message) = 0;
};

class TowerTurn : public Turn {
public:
    // Enemies in range are numbered from 0 as they arrived. Any other number is nobody: far off, and out of reach.
    virtual double distanceTo(int enemy) const = 0;
    virtual double healthOf(int enemy) const = 0;
    virtual std::string_view classOf(int enemy) const = 0;
    virtual void shoot(int enemy, double damage) = 0;
    virtual void throwTrap(int enemy) = 0;
};

class TroopTurn : public Turn {
public:
    virtual void setMarching(bool marching) = 0;
    virtual void strike(double damage) = 0;
};

class Mind {
public:
    Mind(Part part, std::shared_ptr<const Program> program);

    Host& host() { return host_; }
    const Host& host() const { return host_; }
    // Why the machine cannot play its part, a line for each reason.
    std::vector<std::string> problems() const;
    // Does nothing if the machine does not declare it.
    void tell(Instance& instance, Sense sense, const Value& value) const {
        if (const std::optional<VariableId> variable = senses_[indexOf(sense)])
            instance.set(*variable, value);
    }

private:
    Part part_;
    Host host_;
    std::vector<std::optional<VariableId>> senses_;
};

// Any number of battles and threads can share these.
class Minds {
public:
    using Programs = std::array<std::shared_ptr<const Program>, machineFiles.size()>;

    static Expected<std::unique_ptr<Minds>, std::string> bind(const Programs& programs);

    Mind& operator[](Part part) { return minds_[indexOf(part)]; }
    const Mind& operator[](Part part) const { return minds_[indexOf(part)]; }

private:
    explicit Minds(const Programs& programs);

    std::array<Mind, machineFiles.size()> minds_;
};

} // namespace stateyard::towers
