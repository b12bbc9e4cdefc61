#include "samples/tower-defense/world/unit_machines.h"

namespace stateyard::towers {
namespace {

constexpr std::array<std::string_view, 12> senseNames{
    "damage",         "reloadTime",         "range",      "health",        "fullHealth", "hasSkill", "enemiesInRange",
    "choosesTargets", "usesSpecialAttacks", "maySilence", "towerDistance", "trapped"};

// Without this list, a variable that was renamed would silently stay at its first value.
std::vector<InputVariable> inputsNeededBy(Role role) {
    using enum InputVariable;
    switch (role) {
    case Role::FlatTower: return {Damage, ReloadTime, Health, EnemiesInRange};
    case Role::Enemy: return {Damage, ReloadTime, Range, Health, TowerDistance, Trapped};
    case Role::HierarchicalTower: break;
    }
    return {Damage,         ReloadTime,         Range,     Health, FullHealth, HasSkill, EnemiesInRange,
            ChoosesTargets, UsesSpecialAttacks, MaySilence};
}

UnitApi& turnOf(const Instance& instance) {
    return *static_cast<UnitApi*>(instance.owner());
}

TowerApi& tower(const Instance& instance) {
    return static_cast<TowerApi&>(turnOf(instance));
}

TroopApi& troop(const Instance& instance) {
    return static_cast<TroopApi&>(turnOf(instance));
}

void bindTower(Host& host) {
    host.offer("distanceTo", [](Instance& self, int enemy) { return tower(self).distanceTo(enemy); });
    host.offer("healthOf", [](Instance& self, int enemy) { return tower(self).healthOf(enemy); });
    host.offer("classOf", [](Instance& self, int enemy) { return tower(self).classOf(enemy); });
    host.offer("shoot", [](Instance& self, int enemy, double damage) { tower(self).shoot(enemy, damage); });
    host.offer("throwTrap", [](Instance& self, int enemy) { tower(self).throwTrap(enemy); });
}

void bindTroop(Host& host) {
    host.offer("march", [](Instance& self) { troop(self).setMarching(true); });
    host.offer("halt", [](Instance& self) { troop(self).setMarching(false); });
    host.offer("strike", [](Instance& self, double damage) { troop(self).strike(damage); });
}

} // namespace

UnitMachine::UnitMachine(Role role, std::shared_ptr<const Program> program) : role_(role), host_(std::move(program)) {
    for (const std::string_view name : senseNames)
        inputs_.push_back(host_.program().findVariable(name));
    host_.onFault([role](Instance& self, const Fault& fault) {
        turnOf(self).noteFault(std::string(machineFiles[indexOf(role)]) +
                               ": error: " + describe(self.program(), fault));
    });
    if (role == Role::Enemy)
        bindTroop(host_);
    else
        bindTower(host_);
}

std::vector<std::string> UnitMachine::problems() const {
    std::vector<std::string> all = host_.problems();
    for (const InputVariable input : inputsNeededBy(role_)) {
        if (!inputs_[indexOf(input)])
            all.push_back("the battle writes a variable '" + std::string(senseNames[indexOf(input)]) +
                          "', which is not declared");
    }
    return all;
}

UnitMachines::UnitMachines(const Programs& programs)
    : machines_{UnitMachine(Role::HierarchicalTower, programs[0]), UnitMachine(Role::FlatTower, programs[1]),
                UnitMachine(Role::Enemy, programs[2])} {}

Expected<std::unique_ptr<UnitMachines>, std::string> UnitMachines::bind(const Programs& programs) {
    std::unique_ptr<UnitMachines> machines(new UnitMachines(programs));
    std::string problems;
    for (std::size_t role = 0; role < machineFiles.size(); ++role) {
        for (const std::string& problem : machines->machines_[role].problems())
            problems.append(problems.empty() ? "" : "\n").append(machineFiles[role]).append(": error: " + problem);
    }
    if (!problems.empty())
        return problems;
    return machines;
}

} // namespace stateyard::towers
