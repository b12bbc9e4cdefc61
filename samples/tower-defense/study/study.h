// The comparison of the flat tower with the hierarchical one, and with each half of that.
#pragma once

#include "samples/tower-defense/study/battle_runner.h"
#include "samples/tower-defense/study/published_results.h"

namespace stateyard::towers {

enum class TowerVariant : std::uint8_t { Flat, TargetsOnly, AttacksOnly, Hierarchical };
constexpr std::array towerVariants{TowerVariant::Flat, TowerVariant::TargetsOnly, TowerVariant::AttacksOnly,
                                   TowerVariant::Hierarchical};

Tactics tacticsOf(TowerVariant variant);

struct Score {
    // The largest withstood, with each seed.
    std::vector<int> waves;
    // Means over the seeds, each on the largest wave that the flat tower withstands with that seed, won or lost.
    // With no kill, the time is that of the whole battle.
    double secondsAKill = 0;
    double healthLeft = 0; // in per cent

    int medianWave() const;
    double meanWave() const;
};

struct StudyRow {
    std::string tower;
    int towers = 1;
    std::string troops;
    std::optional<Published> published;
    std::array<Score, towerVariants.size()> scores{};

    const Score& operator[](TowerVariant variant) const { return scores[indexOf(variant)]; }
};

struct Estimate {
    double mean = 0;
    double standardError = 0;
};

// The paper's measure, in per cent: the mean of (wave - flat wave) / wave over a tower's rows, taken for each seed.
struct Gain {
    std::string tower;
    int towers = 1;
    bool isMixed = false;
    std::array<Estimate, towerVariants.size()> percent{};
    std::optional<double> published{};
};

struct Study {
    static constexpr int defaultSeeds = 9;

    int seeds = defaultSeeds;
    std::vector<StudyRow> rows;

    // The mean of |ours - published| / published for the flat or the hierarchical tower, if the paper has any row.
    // `secondTower` is the tower of ours that is held against the paper's second.
    std::optional<double> errorOf(TowerVariant variant, std::string_view second = secondTower) const;
    std::vector<Gain> gains() const;
};

// With the seeds from 1 up.
Expected<Study, std::string> runStudy(BattleRunner& runner, const UnitStats& statistics, int seeds);

} // namespace stateyard::towers
