// The three machines, bound to the game: what each can read, and what it can do.
#pragma once

#include "core/support/expected.h"
#include "stateyard/instance.h"

namespace stateyard::towers {

enum class Role : std::uint8_t { HierarchicalTower, FlatTower, Enemy };
constexpr std::array<std::string_view, 3> machineFiles{"tower-defense.machine.json", "flat-tower.machine.json",
                                                       "enemy.machine.json"};

// The variables that a battle writes.
enum class InputVariable : std::uint8_t {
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
class UnitApi {
public:
    virtual ~UnitApi() = default;
    virtual void noteFault(const std::string& message) = 0;
};

class TowerApi : public UnitApi {
public:
    // Enemies in range are numbered from 0 as they arrived. Any other number is nobody: far off, and out of reach.
    virtual double distanceTo(int enemy) const = 0;
    virtual double healthOf(int enemy) const = 0;
    virtual std::string_view classOf(int enemy) const = 0;
    virtual void shoot(int enemy, double damage) = 0;
    virtual void throwTrap(int enemy) = 0;
};

class TroopApi : public UnitApi {
public:
    virtual void setMarching(bool marching) = 0;
    virtual void strike(double damage) = 0;
};

class UnitMachine {
public:
    UnitMachine(Role role, std::shared_ptr<const Program> program);

    Host& host() { return host_; }
    const Host& host() const { return host_; }
    // Why the machine cannot fill its role, a line for each reason.
    std::vector<std::string> problems() const;
    // Does nothing if the machine does not declare it.
    void setInput(Instance& instance, InputVariable input, const Value& value) const {
        if (const std::optional<VariableId> variable = inputs_[indexOf(input)])
            instance.set(*variable, value);
    }

private:
    Role role_;
    Host host_;
    std::vector<std::optional<VariableId>> inputs_;
};

// Any number of battles and threads can share these.
class UnitMachines {
public:
    using Programs = std::array<std::shared_ptr<const Program>, machineFiles.size()>;

    static Expected<std::unique_ptr<UnitMachines>, std::string> bind(const Programs& programs);

    UnitMachine& operator[](Role role) { return machines_[indexOf(role)]; }
    const UnitMachine& operator[](Role role) const { return machines_[indexOf(role)]; }

private:
    explicit UnitMachines(const Programs& programs);

    std::array<UnitMachine, machineFiles.size()> machines_;
};

} // namespace stateyard::towers
