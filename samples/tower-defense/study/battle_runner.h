// Fights many battles, on every core.
#pragma once

#include "samples/tower-defense/world/battle.h"

#include <map>
#include <mutex>
#include <stop_token>

namespace stateyard::towers {

// Told how many jobs are done, and of how many. It is called from any thread, but from one at a time.
using Progress = std::function<void(std::size_t done, std::size_t all)>;

class BattleRunner {
public:
    BattleRunner(const UnitMachines& machines, Progress progress, std::stop_token cancelled)
        : machines_(machines), progress_(std::move(progress)), cancelled_(std::move(cancelled)) {}

    // Calls `job` with each number below `count`. Gives the reason if it stopped early.
    std::optional<std::string> runAll(std::size_t count, const std::function<void(std::size_t)>& job);

    Battle fight(const UnitStats& statistics, Matchup matchup, Wave wave, Tactics tactics);

private:
    bool shouldStop() const { return cancelled_.stop_requested() || failed_.stop_requested(); }

    const UnitMachines& machines_;
    Progress progress_;
    std::stop_token cancelled_;
    std::stop_source failed_;
    std::string fault_; // written by the thread that stops `failed_`
    std::mutex reporting_;
};

// Waves of any size against the same towers, each fought once at most.
class WaveSearch {
public:
    WaveSearch(BattleRunner& runner, const UnitStats& statistics, Matchup matchup, std::uint32_t seed, Tactics tactics)
        : runner_(runner), statistics_(statistics), matchup_(matchup), seed_(seed), tactics_(tactics) {}

    const Battle& against(int troops);
    // The wave grows by one troop until it is not withstood. After 15 it tries 30, and above that it bisects, up to
    // `maxTroops`.
    int largestWave();

private:
    BattleRunner& runner_;
    const UnitStats& statistics_;
    Matchup matchup_;
    std::uint32_t seed_;
    Tactics tactics_;
    std::map<int, Battle> battles_;
};

// Every kind of tower, alone and as a pair, against every kind of troop and a mixed wave.
std::vector<Matchup> allMatchups(const UnitStats& statistics);
std::string nameOfWave(const UnitStats& statistics, const Matchup& matchup);

} // namespace stateyard::towers
