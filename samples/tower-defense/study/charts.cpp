#include "samples/tower-defense/study/charts.h"

#include "samples/tower-defense/study/report.h"

#include <fmt/format.h>

namespace stateyard::towers {
namespace {

const BarChart::Series flatSeries{"Flat", "#9aa5b8"};
const BarChart::Series hierarchicalSeries{"Hierarchical", "#3e7bfa"};

void addGroup(BarChart& chart, const std::string& tower, BarChart::Group group) {
    if (chart.panels.empty() || chart.panels.back().title != tower)
        chart.panels.push_back({tower});
    chart.panels.back().groups.push_back(std::move(group));
}

BarChart comparison(const Study& study, BarChart chart,
                    const std::function<BarChart::Bar(const StudyRow&, TowerVariant)>& barOf) {
    chart.series = {flatSeries, hierarchicalSeries};
    for (const StudyRow& row : study.rows)
        addGroup(chart, row.tower,
                 {fmt::format("{} v. {}", row.towers, row.troops),
                  {barOf(row, TowerVariant::Flat), barOf(row, TowerVariant::Hierarchical)}});
    return chart;
}

BarChart::Bar waveBar(const StudyRow& row, TowerVariant variant) {
    BarChart::Bar bar{static_cast<double>(row[variant].medianWave())};
    bar.isAtLeast = bar.value == maxTroops;
    if (row.published)
        bar.published = variant == TowerVariant::Flat ? row.published->flatWave : row.published->hierarchicalWave;
    return bar;
}

BarChart gainChart(const Study& study) {
    BarChart chart{
        "Where the gain comes from",
        "The share of its largest wave that a flat tower would not survive, in per cent. Left of the line is a loss.",
        1,
        true,
        {{"Targets only", "#14a8a8"}, {"Attacks only", "#f28c28"}, {"Both", hierarchicalSeries.colour}}};
    for (const Gain& gain : study.gains()) {
        BarChart::Group group{fmt::format("{} v. {}", gain.towers, gain.isMixed ? mixedWave : "one kind"), {}};
        for (const Estimate& estimate : std::span(gain.percent).subspan(indexOf(TowerVariant::TargetsOnly)))
            group.bars.push_back({.value = estimate.mean, .error = estimate.standardError});
        group.bars.back().published = gain.published;
        addGroup(chart, gain.tower, std::move(group));
    }
    return chart;
}

} // namespace

std::vector<NamedChart> chartsOf(const Study& study) {
    const std::string onSharedWave =
        "One or two towers, on the largest wave that the flat tower withstands. Means, with battles lost included.";
    const std::string median = fmt::format(
        "Troops, against one or two towers. The median of {}. Each panel has its own scale.", seedsOf(study));
    return {{"waves.svg",
             "A wave is a number of troops that attack one after another. Each bar is the largest wave that the towers "
             "survive, so longer is better. A mark shows the number that the paper reports.",
             comparison(study, {"Largest wave withstood", median, 0, false}, waveBar)},
            {"gains.svg",
             "The hierarchical tower does two clever things: it chooses its target, and it chooses its attack. Each "
             "bar shows how much larger a wave it survives with one of them, or with both. A thin line is the standard "
             "error. “One kind” is a wave whose troops are all alike.",
             gainChart(study)},
            {"kills.svg",
             "Both designs face the same wave. Each bar is the time that the towers need for one kill, so shorter is "
             "better.",
             comparison(study, {"Seconds for one kill", onSharedWave, 2},
                        [](const StudyRow& row, TowerVariant who) { return BarChart::Bar{row[who].secondsAKill}; })},
            {"health.svg",
             "Both designs face the same wave. Each bar is the health that the towers have left at the end, so longer "
             "is better.",
             comparison(study, {"Health left, in per cent", onSharedWave},
                        [](const StudyRow& row, TowerVariant who) { return BarChart::Bar{row[who].healthLeft}; })}};
}

} // namespace stateyard::towers
