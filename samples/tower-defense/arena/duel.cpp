#include "samples/tower-defense/arena/duel.h"

#include <algorithm>

namespace stateyard::towers {

static_assert(timeStep == World::frame);

Duel::Duel(Game game, Matchup matchup, Wave wave, bool maySilence)
    : game_(std::move(game)),
      battles_{Battle(*game_.minds, game_.statistics, matchup, wave, {.maySilence = maySilence}),
               Battle(*game_.minds, game_.statistics, matchup, wave, {Part::FlatTower})} {}

std::vector<Host*> Duel::hosts() {
    Minds& minds = *game_.minds;
    return {&minds[Part::HierarchicalTower].host(), &minds[Part::FlatTower].host(), &minds[Part::Enemy].host()};
}

const Instance& Duel::instance(UnitId unit) const {
    return battles_[indexOf(unit) / unitsASide()].unit(indexOf(unit) % unitsASide()).mind;
}

std::string Duel::name(UnitId unit) const {
    const auto side = static_cast<Side>(indexOf(unit) / unitsASide());
    const std::size_t position = indexOf(unit) % unitsASide();
    const std::size_t towers = battle(side).towers().size();
    if (position < towers)
        return battle(side).towerKind().name + " " + std::to_string(position + 1) +
               (side == Side::Flat ? " (flat)" : "");
    return "Troop " + std::to_string(position - towers + 1) + " (" +
           battle(side).troops()[position - towers].kind->name + (side == Side::Flat ? ", flat side)" : ")");
}

void Duel::start() {
    std::ranges::for_each(battles_, &Battle::start);
}

void Duel::update() {
    std::ranges::for_each(battles_, &Battle::step);
}

bool Duel::isOver() const {
    return std::ranges::count(battles_, Battle::Result::Undecided, &Battle::result) == 0;
}

std::function<void()> Duel::remember() {
    return [this, saved = battles_] { battles_ = saved; };
}

} // namespace stateyard::towers
