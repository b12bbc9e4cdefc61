#include "samples/tower-defense/study/trials.h"

#include <atomic>
#include <thread>

namespace stateyard::towers {

std::optional<std::string> Trials::runAll(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    std::vector<std::jthread> workers(std::max(std::thread::hardware_concurrency(), 1U));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            for (std::size_t mine = next++; mine < count && !shouldStop(); mine = next++) {
                job(mine);
                const std::lock_guard lock(reporting_);
                progress_(++done, count);
            }
        });
    }
    workers.clear();
    if (!shouldStop())
        return std::nullopt;
    return failed_.stop_requested() ? fault_ : "It was cancelled.";
}

Battle Trials::fight(const Statistics& statistics, Matchup matchup, Wave wave, Tactics tactics) {
    Battle battle(minds_, statistics, matchup, wave, tactics);
    battle.start();
    while (battle.result() == Battle::Result::Undecided && !battle.fault() && !shouldStop())
        battle.step();
    if (battle.fault() && failed_.request_stop())
        fault_ = *battle.fault();
    return battle;
}

int Trials::largestWave(const Statistics& statistics, Matchup matchup, std::uint32_t seed, Tactics tactics) {
    constexpr int beyondThePaper = 30;
    constexpr int longStride = 7;
    int withstood = 0;
    const auto grow = [&](int stride, int limit) {
        while (withstood + stride <= limit &&
               fight(statistics, matchup, {withstood + stride, seed}, tactics).result() == Battle::Result::Withstood)
            withstood += stride;
    };
    grow(1, beyondThePaper);
    if (withstood == beyondThePaper) {
        grow(longStride, mostTroops);
        grow(1, mostTroops);
    }
    return withstood;
}

std::vector<Matchup> allMatchups(const Statistics& statistics) {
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

std::string nameOfWave(const Statistics& statistics, const Matchup& matchup) {
    return matchup.troop ? statistics.troops[*matchup.troop].name : std::string(mixedWave);
}

} // namespace stateyard::towers
