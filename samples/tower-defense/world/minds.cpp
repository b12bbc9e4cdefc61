#include "samples/tower-defense/world/minds.h"

namespace stateyard::towers {
namespace {

constexpr std::array<std::string_view, 12> senseNames{
    "damage",         "reloadTime",         "range",      "health",        "fullHealth", "hasSkill", "enemiesInRange",
    "choosesTargets", "usesSpecialAttacks", "maySilence", "towerDistance", "trapped"};

// Without this list, a variable that was renamed would silently stay at its first value.
std::vector<Sense> sensesNeededBy(Part part) {
    using enum Sense;
    switch (part) {
    case Part::FlatTower: return {Damage, ReloadTime, Health, EnemiesInRange};
    case Part::Enemy: return {Damage, ReloadTime, Range, Health, TowerDistance, Trapped};
    case Part::HierarchicalTower: break;
    }
    return {Damage,         ReloadTime,         Range,     Health, FullHealth, HasSkill, EnemiesInRange,
            ChoosesTargets, UsesSpecialAttacks, MaySilence};
}

Turn& turnOf(const Instance& instance) {
    return *static_cast<Turn*>(instance.owner());
}

TowerTurn& tower(const Instance& instance) {
    return static_cast<TowerTurn&>(turnOf(instance));
}

TroopTurn& troop(const Instance& instance) {
    return static_cast<TroopTurn&>(turnOf(instance));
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

Mind::Mind(Part part, std::shared_ptr<const Program> program) : part_(part), host_(std::move(program)) {
    for (const std::string_view name : senseNames)
        senses_.push_back(host_.program().findVariable(name));
    host_.onFault([part](Instance& self, const Fault& fault) {
        turnOf(self).noteFault(std::string(machineFiles[indexOf(part)]) +
                               ": error: " + describe(self.program(), fault));
    });
    if (part == Part::Enemy)
        bindTroop(host_);
    else
        bindTower(host_);
}

std::vector<std::string> Mind::problems() const {
    std::vector<std::string> all = host_.problems();
    for (const Sense sense : sensesNeededBy(part_)) {
        if (!senses_[indexOf(sense)])
            all.push_back("the battle writes a variable '" + std::string(senseNames[indexOf(sense)]) +
                          "', which is not declared");
    }
    return all;
}

Minds::Minds(const Programs& programs)
    : minds_{Mind(Part::HierarchicalTower, programs[0]), Mind(Part::FlatTower, programs[1]),
             Mind(Part::Enemy, programs[2])} {}

Expected<std::unique_ptr<Minds>, std::string> Minds::bind(const Programs& programs) {
    std::unique_ptr<Minds> minds(new Minds(programs));
    std::string problems;
    for (std::size_t part = 0; part < machineFiles.size(); ++part) {
        for (const std::string& problem : minds->minds_[part].problems())
            problems.append(problems.empty() ? "" : "\n").append(machineFiles[part]).append(": error: " + problem);
    }
    if (!problems.empty())
        return problems;
    return minds;
}

} // namespace stateyard::towers
