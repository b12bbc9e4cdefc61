#include "samples/tower-defense/study/calibration.h"

#include "samples/tower-defense/study/published_results.h"

#include <algorithm>

namespace stateyard::towers {

std::vector<Assumptions> settingsToTry(const Assumptions& given) {
    std::vector<Assumptions> settings{given};
    const auto vary = [&]<typename T>(T Assumptions::*parameter, std::initializer_list<T> values) {
        for (Assumptions setting : std::exchange(settings, {})) {
            for (const T value : values) {
                setting.*parameter = value;
                settings.push_back(setting);
            }
        }
    };
    vary(&Assumptions::armourRule, {ArmourRule::Subtract, ArmourRule::Share, ArmourRule::Ignore});
    vary(&Assumptions::gapUnit, {GapUnit::Seconds, GapUnit::Distance});
    vary(&Assumptions::gap, {0.0, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0});
    vary(&Assumptions::splashRadius, {1.0, 2.0, 3.0, 4.0});
    vary(&Assumptions::spread, {0.25, 0.5, 1.0});
    return settings;
}

Expected<std::vector<FitCandidate>, std::string> fit(BattleRunner& runner, const UnitStats& statistics,
                                                     const std::vector<Assumptions>& settings) {
    std::vector<std::pair<Matchup, double>> goals;
    for (const Matchup& matchup : allMatchups(statistics)) {
        if (const auto published =
                publishedFor(statistics.towers[matchup.tower].name, matchup.towers, nameOfWave(statistics, matchup)))
            goals.emplace_back(matchup, published->flatWave);
    }
    if (goals.empty())
        return std::string(statisticsFile) + ": error: it has none of the paper's towers and troops";
    std::vector<FitCandidate> tried(settings.size());
    const auto failure = runner.runAll(settings.size(), [&](std::size_t position) {
        UnitStats assumed = statistics;
        assumed.assumptions = tried[position].assumptions = settings[position];
        for (const auto& [matchup, published] : goals) {
            const int ours = WaveSearch(runner, assumed, matchup, 1, {Role::FlatTower}).largestWave();
            tried[position].error += std::abs(ours - published) / published / static_cast<double>(goals.size());
        }
    });
    if (failure)
        return *failure;
    std::ranges::stable_sort(tried, {}, &FitCandidate::error);
    return tried;
}

} // namespace stateyard::towers
