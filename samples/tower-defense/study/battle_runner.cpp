#include "samples/tower-defense/study/battle_runner.h"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <thread>

namespace stateyard::towers {

std::optional<std::string> BattleRunner::runAll(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    std::vector<std::jthread> workers(std::max(std::thread::hardware_concurrency(), 1U));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            for (std::size_t mine = next++; mine < count && !shouldStop(); mine = next++) {
                job(mine);
                const std::scoped_lock lock(reporting_);
                progress_(++done, count);
            }
        });
    }
    workers.clear();
    if (!shouldStop())
        return std::nullopt;
    return failed_.stop_requested() ? fault_ : "It was cancelled.";
}

Battle BattleRunner::fight(const UnitStats& statistics, Matchup matchup, Wave wave, Tactics tactics) {
    Battle battle(machines_, statistics, matchup, wave, tactics);
    battle.start();
    while (battle.result() == Battle::Result::Undecided && !battle.fault() && !shouldStop())
        battle.step();
    if (battle.fault() && failed_.request_stop())
        fault_ = *battle.fault();
    return battle;
}

const Battle& WaveSearch::against(int troops) {
    auto fought = battles_.find(troops);
    if (fought == battles_.end())
        fought = battles_.emplace(troops, runner_.fight(statistics_, matchup_, {troops, seed_}, tactics_)).first;
    return fought->second;
}

int WaveSearch::largestWave() {
    constexpr int beyondThePaper = 30;
    const auto withstands = [this](int troops) { return against(troops).result() == Battle::Result::Withstood; };
    for (int troops = 1; troops <= beyondThePaper / 2 || !withstands(beyondThePaper); ++troops) {
        if (!withstands(troops))
            return troops - 1;
    }
    if (withstands(maxTroops))
        return maxTroops;
    return *std::ranges::partition_point(std::views::iota(beyondThePaper + 1, maxTroops + 1), withstands) - 1;
}

std::vector<Matchup> allMatchups(const UnitStats& statistics) {
    std::vector<Matchup> matchups;
    for (std::size_t tower = 0; tower < statistics.towers.size(); ++tower) {
        for (const int towers : {1, 2}) {
            for (std::size_t troop = 0; troop < statistics.troops.size(); ++troop)
                matchups.push_back({tower, towers, troop});
            matchups.push_back({tower, towers});
        }
    }
    return matchups;
}

std::string nameOfWave(const UnitStats& statistics, const Matchup& matchup) {
    return matchup.troop ? statistics.troops[*matchup.troop].name : std::string(mixedWave);
}

} // namespace stateyard::towers
