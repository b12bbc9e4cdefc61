#include "samples/tower-defense/study/study.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stateyard::towers {
namespace {

using Scores = std::array<Score, towerVariants.size()>;

Scores scoresWithSeed(BattleRunner& runner, const UnitStats& statistics, const Matchup& matchup, std::uint32_t seed) {
    Scores scores;
    for (const TowerVariant variant : towerVariants) {
        Score& score = scores[indexOf(variant)];
        WaveSearch search(runner, statistics, matchup, seed, tacticsOf(variant));
        score.waves = {search.largestWave()};
        const Battle& battle = search.against(std::max(scores[indexOf(TowerVariant::Flat)].waves.front(), 1));
        score.secondsAKill = battle.secondsAKill().value_or(inSeconds(battle.time()));
        score.healthLeft = 100 * battle.healthLeft();
    }
    return scores;
}

Score overSeeds(std::span<const Scores> bySeed, TowerVariant variant) {
    Score all;
    const auto count = static_cast<double>(bySeed.size());
    for (const Scores& scores : bySeed) {
        const Score& one = scores[indexOf(variant)];
        all.waves.push_back(one.waves.front());
        all.secondsAKill += one.secondsAKill / count;
        all.healthLeft += one.healthLeft / count;
    }
    return all;
}

double percentGained(double flat, double other) {
    return 100 * (other - flat) / std::max(other, 1.0);
}

Estimate estimateGain(std::span<const StudyRow> rows, TowerVariant variant) {
    std::vector<double> bySeed(rows.front()[variant].waves.size());
    for (const StudyRow& row : rows) {
        for (std::size_t seed = 0; seed < bySeed.size(); ++seed)
            bySeed[seed] += percentGained(row[TowerVariant::Flat].waves[seed], row[variant].waves[seed]) /
                            static_cast<double>(rows.size());
    }
    const auto seeds = static_cast<double>(bySeed.size());
    const double mean = std::accumulate(bySeed.begin(), bySeed.end(), 0.0) / seeds;
    double squares = 0;
    for (const double gain : bySeed)
        squares += (gain - mean) * (gain - mean);
    return {mean, std::sqrt(squares / std::max(seeds - 1, 1.0) / seeds)};
}

Gain gainOver(std::span<const StudyRow> rows) {
    Gain gain{rows.front().tower, rows.front().towers, rows.front().troops == mixedWave};
    const auto count = static_cast<double>(rows.size());
    for (const StudyRow& row : rows) {
        if (row.published)
            gain.published = gain.published.value_or(0) +
                             percentGained(row.published->flatWave, row.published->hierarchicalWave) / count;
    }
    for (const TowerVariant variant : towerVariants)
        gain.percent[indexOf(variant)] = estimateGain(rows, variant);
    return gain;
}

} // namespace

int Score::medianWave() const {
    std::vector<int> sorted = waves;
    std::ranges::sort(sorted);
    return sorted[(sorted.size() - 1) / 2];
}

double Score::meanWave() const {
    return std::accumulate(waves.begin(), waves.end(), 0.0) / static_cast<double>(waves.size());
}

Tactics tacticsOf(TowerVariant variant) {
    if (variant == TowerVariant::Flat)
        return {Role::FlatTower};
    return {Role::HierarchicalTower, variant != TowerVariant::AttacksOnly, variant != TowerVariant::TargetsOnly};
}

std::optional<double> Study::errorOf(TowerVariant variant, std::string_view second) const {
    double sum = 0;
    int count = 0;
    for (const StudyRow& row : rows) {
        const auto published = publishedFor(row.tower == second ? secondTower : row.tower, row.towers, row.troops);
        if (!published || (row.tower == secondTower && second != secondTower))
            continue;
        const double theirs = variant == TowerVariant::Flat ? published->flatWave : published->hierarchicalWave;
        sum += std::abs(row[variant].medianWave() - theirs) / theirs;
        ++count;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

// Each tower's rows of one kind of troop come just before its mixed one.
std::vector<Gain> Study::gains() const {
    std::vector<Gain> all;
    for (auto first = rows.begin(); first != rows.end();) {
        const auto mixed = std::ranges::find(first, rows.end(), mixedWave, &StudyRow::troops);
        all.push_back(gainOver({first, mixed}));
        all.push_back(gainOver({mixed, 1}));
        first = mixed + 1;
    }
    return all;
}

Expected<Study, std::string> runStudy(BattleRunner& runner, const UnitStats& statistics, int seeds) {
    const std::vector<Matchup> matchups = allMatchups(statistics);
    std::vector<Scores> results(matchups.size() * seeds);
    const auto failure = runner.runAll(results.size(), [&](std::size_t job) {
        results[job] = scoresWithSeed(runner, statistics, matchups[job / seeds], job % seeds + 1);
    });
    if (failure)
        return *failure;
    Study study{seeds, {}};
    for (const Matchup& matchup : matchups) {
        StudyRow row{statistics.towers[matchup.tower].name, matchup.towers, nameOfWave(statistics, matchup), {}};
        row.published = publishedFor(row.tower, row.towers, row.troops);
        for (const TowerVariant variant : towerVariants)
            row.scores[indexOf(variant)] =
                overSeeds(std::span(results).subspan(study.rows.size() * seeds, seeds), variant);
        study.rows.push_back(std::move(row));
    }
    return study;
}

} // namespace stateyard::towers
