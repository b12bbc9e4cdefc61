// One wave against some towers. It moves troops and shots and deals damage; every decision is a machine's.
// It is a plain value, so a copy is a saved game.
#pragma once

#include "samples/tower-defense/world/unit_machines.h"
#include "samples/tower-defense/world/unit_stats.h"

namespace stateyard::towers {

using Time = std::chrono::nanoseconds;

constexpr std::chrono::milliseconds timeStep{20};
constexpr int maxTroops = 100;

// The towers stand at x = 0, and troops come from the right.
struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};
double distanceBetween(Position from, Position to);

// Positions are in the statistics' lists.
struct Matchup {
    std::size_t tower = 0;
    int towers = 1;
    std::optional<std::size_t> troop{}; // without one, the wave is mixed
};

struct Wave {
    int troops = 1;
    std::uint32_t seed = 1;
};

// Which machine the towers run, and the switches of the hierarchical one.
struct Tactics {
    Role role = Role::HierarchicalTower;
    bool choosesTargets = true;
    bool usesSpecialAttacks = true;
    bool maySilence = false;
};

struct Unit {
    Instance instance;
    Position spot;
    double health = 0;
    std::optional<Time> lastHurt{};
    std::optional<Time> fell{};

    bool isFighting() const { return instance.isStarted() && !fell; }
};

struct Troop : Unit {
    const TroopKind* kind = nullptr;
    Time arrival{};
    double side = 0; // from -1 to 1: where across the road it walks, and from where it attacks
    bool marching = false;
    bool trapped = false;
    std::size_t nearestTower = 0;
    std::optional<Time> lastStrike{};
};

struct Shot {
    Position from;
    std::size_t troop = 0;
    double damage = 0;
    bool isTrap = false;
    Time fired{};
};

// Where a shot has landed lately. A trap holds whoever is in it for as long as it lasts.
struct Impact {
    Position spot;
    bool isTrap = false;
    Time landed{};
};

class Battle {
public:
    enum class Result : std::uint8_t { Undecided, Withstood, Lost, OutOfTime };

    static constexpr double roadHalfWidth = 2;
    static constexpr std::chrono::milliseconds blastTime{400};

    // `machines` and `statistics` must outlive it.
    Battle(const UnitMachines& machines, const UnitStats& statistics, Matchup matchup, Wave wave, Tactics tactics);

    // Starts the towers' machines. Each troop's starts when it arrives.
    void start();
    // One `timeStep`.
    void step();
    // For work between steps in which any unit's machine may call the battle.
    void withApiBound(const std::function<void()>& work);

    Result result() const { return result_; }
    // The first run-time error of any machine.
    const std::optional<std::string>& fault() const { return fault_; }
    Time time() const { return time_; }
    const UnitStats& statistics() const { return *statistics_; }
    const TowerKind& towerKind() const { return *towerKind_; }
    const std::vector<Unit>& towers() const { return towers_; }
    const std::vector<Troop>& troops() const { return troops_; }
    // The towers, then the troops.
    std::size_t unitCount() const { return towers_.size() + troops_.size(); }
    const Unit& unit(std::size_t position) const {
        return position < towers_.size() ? towers_[position] : troops_[position - towers_.size()];
    }
    Instance& instance(std::size_t position) {
        return position < towers_.size() ? towers_[position].instance : troops_[position - towers_.size()].instance;
    }
    const std::vector<Shot>& shots() const { return shots_; }
    const std::vector<Impact>& impacts() const { return impacts_; }
    // Where troops appear.
    double roadLength() const { return statistics_->assumptions.roadLength; }

    int kills() const;
    // Of all the towers together, from 0 to 1.
    double healthLeft() const;
    // From the first shot to the last kill, for each kill.
    std::optional<double> secondsAKill() const;

private:
    class TowerBinding;
    class TroopBinding;

    void spawnUnits(const Matchup& matchup, Wave wave);
    void findInRange(const Unit& tower, std::vector<std::size_t>& inRange) const;
    void stepTower(Unit& tower);
    void stepTroop(Troop& troop);
    void walk(Troop& troop) const;
    void updateMachine(Unit& unit);
    void land(const Shot& shot);
    void hurt(Unit& unit, double damage) const;
    void updateResult();

    const UnitMachines* machines_;
    const UnitStats* statistics_;
    const TowerKind* towerKind_;
    Tactics tactics_;
    std::vector<Unit> towers_;
    std::vector<Troop> troops_;
    std::vector<Shot> shots_;
    std::vector<Impact> impacts_;
    std::vector<std::size_t> inRange_; // of the tower whose turn it is
    Time time_{};
    std::optional<Time> firstShot_;
    std::optional<std::string> fault_;
    Result result_ = Result::Undecided;
};

inline double inSeconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

} // namespace stateyard::towers
