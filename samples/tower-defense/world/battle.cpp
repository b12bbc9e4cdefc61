#include "samples/tower-defense/world/battle.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>

namespace stateyard::towers {
namespace {

// After the last troop has arrived. Machines that never fight must not hold up a study.
constexpr std::chrono::minutes patience{10};
constexpr double outOfReach = 1000;

Time fromSeconds(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

double squaredDistance(Position from, Position to) {
    return (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
}

double afterArmour(double damage, double armour, ArmourRule rule) {
    switch (rule) {
    case ArmourRule::Subtract: return damage - armour;
    case ArmourRule::Share: return damage * std::max(1 - armour / 20, 0.0);
    case ArmourRule::Ignore: break;
    }
    return damage;
}

} // namespace

// Not std::hypot, whose last digit differs between libraries.
double distanceBetween(Position from, Position to) {
    return std::sqrt(squaredDistance(from, to));
}

class Battle::TowerBinding final : public TowerApi {
public:
    TowerBinding(Battle& battle, Unit& tower, const std::vector<std::size_t>& inRange)
        : battle_(battle), tower_(tower), inRange_(inRange) {
        tower.instance.setOwner(static_cast<UnitApi*>(this));
    }

    void noteFault(const std::string& message) override { battle_.fault_ = battle_.fault_.value_or(message); }
    double distanceTo(int enemy) const override {
        return exists(enemy) ? distanceBetween(tower_.spot, troop(enemy).spot) : outOfReach;
    }
    double healthOf(int enemy) const override {
        return exists(enemy) ? 100 * troop(enemy).health / troop(enemy).kind->health : 0;
    }
    std::string_view classOf(int enemy) const override {
        return classNames[indexOf(exists(enemy) ? troop(enemy).kind->strength : TroopClass::Weak)];
    }
    void shoot(int enemy, double damage) override { fire(enemy, damage, false); }
    void throwTrap(int enemy) override { fire(enemy, 0, true); }

private:
    bool exists(int enemy) const { return enemy >= 0 && enemy < std::ssize(inRange_); }
    const Troop& troop(int enemy) const { return battle_.troops_[inRange_[enemy]]; }

    void fire(int enemy, double damage, bool isTrap) {
        if (!exists(enemy) || tower_.health == 0)
            return;
        battle_.shots_.push_back({tower_.spot, inRange_[enemy], damage, isTrap, battle_.time_});
        battle_.firstShot_ = battle_.firstShot_.value_or(battle_.time_);
    }

    Battle& battle_;
    const Unit& tower_;
    const std::vector<std::size_t>& inRange_;
};

class Battle::TroopBinding final : public TroopApi {
public:
    TroopBinding(Battle& battle, Troop& troop) : battle_(battle), troop_(troop) {
        troop.instance.setOwner(static_cast<UnitApi*>(this));
    }

    void noteFault(const std::string& message) override { battle_.fault_ = battle_.fault_.value_or(message); }
    void setMarching(bool marching) override { troop_.marching = marching; }

    void strike(double damage) override {
        Unit& tower = battle_.towers_[troop_.nearestTower];
        if (troop_.health == 0 || distanceBetween(troop_.spot, tower.spot) > troop_.kind->range)
            return;
        troop_.lastStrike = battle_.time_;
        battle_.hurt(tower, damage);
    }

private:
    Battle& battle_;
    Troop& troop_;
};

Battle::Battle(const UnitMachines& machines, const UnitStats& statistics, Matchup matchup, Wave wave, Tactics tactics)
    : machines_(&machines), statistics_(&statistics), towerKind_(&statistics.towers[matchup.tower]), tactics_(tactics) {
    for (int tower = 0; tower < matchup.towers; ++tower) {
        const Position spot{0, (tower - (matchup.towers - 1) / 2.0) * statistics.assumptions.towerSpacing};
        towers_.push_back({Instance(machines[tactics.role].host()), spot, towerKind_->health});
        towers_.back().instance.seed(std::uint64_t{wave.seed} << 8U | (maxTroops + tower));
    }
    spawnUnits(matchup, wave);
}

// A wave is the one below it with one more troop. A mixed one comes in rounds that have each kind once.
// The standard fixes the generator's numbers, but not those of its distributions or its shuffle.
void Battle::spawnUnits(const Matchup& matchup, Wave wave) {
    const Assumptions& assumed = statistics_->assumptions;
    std::mt19937 chance(wave.seed);
    std::vector<const TroopKind*> round;
    Time arrival{};
    for (int position = 0; position < wave.troops; ++position) {
        if (round.empty()) {
            for (std::size_t kind = 0; kind < statistics_->troops.size(); ++kind)
                round.push_back(&statistics_->troops[matchup.troop.value_or(kind)]);
        }
        std::swap(round[chance() % round.size()], round.back());
        const TroopKind& kind = *round.back();
        round.pop_back();
        const double side = (static_cast<double>(chance()) * 0x1p-31 - 1) * assumed.spread;
        Instance instance((*machines_)[Role::Enemy].host());
        instance.seed(std::uint64_t{wave.seed} << 8U | position);
        troops_.push_back(
            {{std::move(instance), {roadLength(), side * roadHalfWidth}, kind.health}, &kind, arrival, side});
        arrival += fromSeconds(assumed.gapUnit == GapUnit::Seconds ? assumed.gap : assumed.gap / kind.speed);
    }
}

void Battle::start() {
    for (Unit& tower : towers_)
        stepTower(tower);
}

void Battle::step() {
    if (result_ != Result::Undecided)
        return;
    time_ += timeStep;
    const Assumptions& assumed = statistics_->assumptions;
    std::erase_if(impacts_, [&](const Impact& impact) {
        return time_ - impact.landed >= (impact.isTrap ? fromSeconds(assumed.trapSeconds) : blastTime);
    });
    while (!shots_.empty() && time_ - shots_.front().fired >= fromSeconds(assumed.flightSeconds)) {
        land(shots_.front());
        shots_.erase(shots_.begin());
    }
    for (Troop& troop : troops_) {
        if (!troop.fell && time_ >= troop.arrival)
            stepTroop(troop);
    }
    for (Unit& tower : towers_) {
        if (!tower.fell)
            stepTower(tower);
    }
    updateResult();
}

void Battle::findInRange(const Unit& tower, std::vector<std::size_t>& inRange) const {
    inRange.clear();
    for (std::size_t troop = 0; troop < troops_.size(); ++troop) {
        if (troops_[troop].isFighting() &&
            squaredDistance(tower.spot, troops_[troop].spot) <= towerKind_->range * towerKind_->range)
            inRange.push_back(troop);
    }
}

void Battle::withApiBound(const std::function<void()>& work) {
    std::deque<std::vector<std::size_t>> inRange;
    std::deque<TowerBinding> towerHands;
    std::deque<TroopBinding> troopHands;
    for (Unit& tower : towers_) {
        findInRange(tower, inRange.emplace_back());
        towerHands.emplace_back(*this, tower, inRange.back());
    }
    for (Troop& troop : troops_)
        troopHands.emplace_back(*this, troop);
    work();
    for (std::size_t position = 0; position < unitCount(); ++position)
        instance(position).setOwner(nullptr);
}

void Battle::stepTower(Unit& tower) {
    findInRange(tower, inRange_);
    TowerBinding binding(*this, tower, inRange_);
    const auto setInput = [&](InputVariable input, Value value) {
        (*machines_)[tactics_.role].setInput(tower.instance, input, value);
    };
    if (!tower.instance.isStarted()) {
        setInput(InputVariable::Damage, towerKind_->damage);
        setInput(InputVariable::ReloadTime, towerKind_->secondsAShot);
        setInput(InputVariable::Range, towerKind_->range);
        setInput(InputVariable::FullHealth, towerKind_->health);
        setInput(InputVariable::HasSkill, towerKind_->skill);
        setInput(InputVariable::ChoosesTargets, tactics_.choosesTargets);
        setInput(InputVariable::UsesSpecialAttacks, tactics_.usesSpecialAttacks);
        setInput(InputVariable::MaySilence, tactics_.maySilence);
    }
    setInput(InputVariable::Health, tower.health);
    setInput(InputVariable::EnemiesInRange, static_cast<int>(inRange_.size()));
    updateMachine(tower);
}

void Battle::stepTroop(Troop& troop) {
    const auto distanceTo = [&](const Unit& tower) {
        return tower.fell ? outOfReach : distanceBetween(troop.spot, tower.spot);
    };
    const auto remoteness = [&](const Unit& tower) {
        return tower.fell ? outOfReach * outOfReach : squaredDistance(troop.spot, tower.spot);
    };
    troop.nearestTower = std::ranges::min_element(towers_, {}, remoteness) - towers_.begin();
    const bool wasTrapped = troop.trapped;
    troop.trapped = std::ranges::any_of(impacts_, [&](const Impact& impact) {
        return impact.isTrap && distanceBetween(troop.spot, impact.spot) <= statistics_->assumptions.trapRadius;
    });
    if (troop.marching && !troop.trapped && troop.health > 0)
        walk(troop);
    TroopBinding binding(*this, troop);
    const auto setInput = [&](InputVariable input, auto value) {
        (*machines_)[Role::Enemy].setInput(troop.instance, input, value);
    };
    if (!troop.instance.isStarted()) {
        setInput(InputVariable::Damage, troop.kind->damage);
        setInput(InputVariable::ReloadTime, 1 / troop.kind->attacksASecond);
        setInput(InputVariable::Range, troop.kind->range);
        setInput(InputVariable::FullHealth, troop.kind->health);
    }
    // Most of a study's time is spent here, so a troop is told only the news.
    if (!troop.instance.isStarted() || troop.lastHurt == time_)
        setInput(InputVariable::Health, troop.health);
    setInput(InputVariable::TowerDistance, distanceTo(towers_[troop.nearestTower]));
    if (!troop.instance.isStarted() || troop.trapped != wasTrapped)
        setInput(InputVariable::Trapped, troop.trapped);
    updateMachine(troop);
}

// Each heads for its own place on an arc just within its range, so that they fan out, and from there for the tower.
void Battle::walk(Troop& troop) const {
    const Position tower = towers_[troop.nearestTower].spot;
    const double reach = 0.9 * troop.kind->range;
    const double across = 0.8 * troop.side;
    const Position goal = distanceBetween(troop.spot, tower) <= troop.kind->range
                              ? tower
                              : Position{tower.x + reach * std::sqrt(1 - across * across), tower.y + reach * across};
    const double stride = troop.kind->speed * inSeconds(timeStep);
    const double share = stride / std::max(distanceBetween(troop.spot, goal), stride);
    troop.spot = {troop.spot.x + (goal.x - troop.spot.x) * share, troop.spot.y + (goal.y - troop.spot.y) * share};
}

// A unit with no health left has one more update, in which to notice.
void Battle::updateMachine(Unit& unit) {
    if (unit.instance.isStarted())
        unit.instance.update(timeStep);
    else
        unit.instance.start();
    unit.instance.setOwner(nullptr);
    if (unit.health == 0 || unit.instance.isFinished())
        unit.fell = time_;
}

void Battle::land(const Shot& shot) {
    const Assumptions& assumed = statistics_->assumptions;
    const Position spot = troops_[shot.troop].spot;
    impacts_.push_back({spot, shot.isTrap, time_});
    for (Troop& troop : troops_) {
        const bool isHit = &troop == &troops_[shot.troop] ||
                           (towerKind_->splash && distanceBetween(troop.spot, spot) <= assumed.splashRadius);
        if (isHit && troop.isFighting())
            hurt(troop, afterArmour(shot.damage, troop.kind->armour, assumed.armourRule));
    }
}

void Battle::hurt(Unit& unit, double damage) const {
    if (damage <= 0)
        return;
    // What rounding leaves of the last hit point is not worth another shot.
    unit.health = unit.health - damage > 1e-9 ? unit.health - damage : 0;
    unit.lastHurt = time_;
}

void Battle::updateResult() {
    if (std::ranges::none_of(towers_, &Unit::isFighting))
        result_ = Result::Lost;
    else if (kills() == std::ssize(troops_))
        result_ = Result::Withstood;
    else if (time_ > troops_.back().arrival + patience)
        result_ = Result::OutOfTime;
}

int Battle::kills() const {
    return static_cast<int>(std::ranges::count_if(troops_, [](const Troop& troop) { return troop.fell.has_value(); }));
}

double Battle::healthLeft() const {
    double left = 0;
    for (const Unit& tower : towers_)
        left += tower.fell ? 0 : tower.health;
    return left / (towerKind_->health * static_cast<double>(towers_.size()));
}

std::optional<double> Battle::secondsAKill() const {
    const std::optional<Time> lastKill = std::ranges::max_element(troops_, {}, &Unit::fell)->fell;
    if (!firstShot_ || !lastKill)
        return std::nullopt;
    return inSeconds(*lastKill - *firstShot_) / kills();
}

} // namespace stateyard::towers
