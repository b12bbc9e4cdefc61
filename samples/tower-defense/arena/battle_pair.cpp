#include "samples/tower-defense/arena/battle_pair.h"

#include <algorithm>

namespace stateyard::towers {

static_assert(timeStep == simulate::World::frame);

BattlePair::BattlePair(GameData game, Matchup matchup, Wave wave, bool maySilence)
    : game_(std::move(game)),
      battles_{Battle(*game_.machines, game_.statistics, matchup, wave, {.maySilence = maySilence}),
               Battle(*game_.machines, game_.statistics, matchup, wave, {Role::FlatTower})} {}

std::vector<Host*> BattlePair::hosts() {
    UnitMachines& machines = *game_.machines;
    return {&machines[Role::HierarchicalTower].host(), &machines[Role::FlatTower].host(),
            &machines[Role::Enemy].host()};
}

const Instance& BattlePair::instance(simulate::UnitId unit) const {
    return battles_[indexOf(unit) / unitsASide()].unit(indexOf(unit) % unitsASide()).instance;
}

std::string BattlePair::name(simulate::UnitId unit) const {
    const auto side = static_cast<Side>(indexOf(unit) / unitsASide());
    const std::size_t position = indexOf(unit) % unitsASide();
    const std::size_t towers = battle(side).towers().size();
    if (position < towers)
        return battle(side).towerKind().name + " " + std::to_string(position + 1) +
               (side == Side::Flat ? " (flat)" : "");
    return "Troop " + std::to_string(position - towers + 1) + " (" +
           battle(side).troops()[position - towers].kind->name + (side == Side::Flat ? ", flat side)" : ")");
}

void BattlePair::start() {
    std::ranges::for_each(battles_, &Battle::start);
}

void BattlePair::update() {
    std::ranges::for_each(battles_, &Battle::step);
}

bool BattlePair::isOver() const {
    return std::ranges::count(battles_, Battle::Result::Undecided, &Battle::result) == 0;
}

std::function<void()> BattlePair::remember() {
    return [this, saved = battles_] { battles_ = saved; };
}

} // namespace stateyard::towers
