#include "samples/tower-defense/study/report.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace stateyard::towers {
namespace {

using enum TowerVariant;
using Cells = std::vector<std::string>;

// The first row is the head. The first `textColumns` are set to the left, and the rest to the right.
std::string table(const std::vector<Cells>& rows, std::size_t textColumns) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Cells& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    std::string text;
    for (const Cells& row : rows) {
        std::string rule;
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += column < textColumns ? fmt::format("| {:<{}} ", row[column], widths[column])
                                         : fmt::format("| {:>{}} ", row[column], widths[column]);
            rule.append("|").append(widths[column] + 1, '-').append(column < textColumns ? "-" : ":");
        }
        text += &row == rows.data() ? "|\n" + rule + "|\n" : "|\n";
    }
    return text;
}

std::string towersOf(const std::string& tower, int count) {
    return fmt::format("{} {}", count, tower);
}

std::string waveOf(const Score& score) {
    return fmt::format("{}{}", score.medianWave(), score.medianWave() == maxTroops ? "+" : "");
}

std::string wavesTable(const Study& study) {
    std::vector<Cells> rows{{"Towers", "Troops", "Wave", "Published", "Seconds a kill", "Published", "Health left, %"}};
    for (const StudyRow& row : study.rows) {
        const std::optional<Published>& paper = row.published;
        rows.push_back(
            {towersOf(row.tower, row.towers), row.troops,
             fmt::format("{} / {}", waveOf(row[Flat]), waveOf(row[Hierarchical])),
             paper ? fmt::format("{} / {}", paper->flatWave, paper->hierarchicalWave) : "",
             fmt::format("{:.2f} / {:.2f}", row[Flat].secondsAKill, row[Hierarchical].secondsAKill),
             paper ? fmt::format("{:.2f} / {:.2f}", paper->flatSecondsAKill, paper->hierarchicalSecondsAKill) : "",
             fmt::format("{:.0f} / {:.0f}", row[Flat].healthLeft, row[Hierarchical].healthLeft)});
    }
    return table(rows, 2);
}

std::string gainsTable(const Study& study) {
    std::vector<Cells> rows{{"Towers", "Waves", "Targets only", "Attacks only", "Both", "Published"}};
    for (const Gain& gain : study.gains()) {
        Cells& cells =
            rows.emplace_back(Cells{towersOf(gain.tower, gain.towers), gain.isMixed ? "mixed" : "of one kind"});
        for (const TowerVariant variant : {TargetsOnly, AttacksOnly, Hierarchical}) {
            const auto [mean, error] = gain.percent[indexOf(variant)];
            cells.push_back(fmt::format("{:+.1f}", mean) + (study.seeds > 1 ? fmt::format(" ({:.1f})", error) : ""));
        }
        cells.push_back(gain.published ? fmt::format("{:+.1f}", *gain.published) : "");
    }
    return table(rows, 2);
}

std::string textOf(ArmourRule rule) {
    return std::string(armourRuleNames[indexOf(rule)]);
}

std::string textOf(GapUnit unit) {
    return std::string(gapUnitNames[indexOf(unit)]);
}

std::string textOf(double number) {
    return fmt::format("{}", number);
}

// A column of the CSV, which is also a key of the JSON.
struct Figure {
    std::string key;
    std::optional<double> value;

    std::string text(std::string_view absent) const {
        return value ? fmt::format("{}", std::round(*value * 1e4) / 1e4) : std::string(absent);
    }
};

std::vector<Figure> figuresOf(const StudyRow& row) {
    constexpr std::array<std::string_view, towerVariants.size()> keys{"flat", "targetsOnly", "attacksOnly",
                                                                      "hierarchical"};
    std::vector<Figure> figures;
    for (const TowerVariant variant : towerVariants) {
        const std::string key(keys[indexOf(variant)]);
        figures.insert(figures.end(), {{key, row[variant].medianWave()},
                                       {key + "MeanWave", row[variant].meanWave()},
                                       {key + "SecondsPerKill", row[variant].secondsAKill},
                                       {key + "HealthLeft", row[variant].healthLeft}});
    }
    const auto addPublished = [&](const char* key, auto Published::*figure) {
        figures.push_back({key, row.published ? std::optional<double>(*row.published.*figure) : std::nullopt});
    };
    addPublished("publishedFlat", &Published::flatWave);
    addPublished("publishedHierarchical", &Published::hierarchicalWave);
    addPublished("publishedFlatSecondsPerKill", &Published::flatSecondsAKill);
    addPublished("publishedHierarchicalSecondsPerKill", &Published::hierarchicalSecondsAKill);
    return figures;
}

// A spreadsheet would take text that begins like a formula for one.
std::string csvText(const std::string& text) {
    std::string quoted = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char letter : text)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

} // namespace

std::string agreementOf(const Study& study) {
    const std::optional<double> flat = study.errorOf(Flat);
    if (!flat)
        return "None of these scenarios is in the paper.";
    std::string text =
        fmt::format("Mean relative error against the published waves: {:.1f} % flat, {:.1f} % hierarchical.",
                    100 * *flat, 100 * *study.errorOf(Hierarchical));
    if (std::ranges::count(study.rows, secondTowersOtherName, &StudyRow::tower) > 0)
        text += fmt::format("\nWith {} as the paper's second tower, the flat error would be {:.1f} %.",
                            secondTowersOtherName, 100 * *study.errorOf(Flat, secondTowersOtherName));
    return text;
}

std::string seedsOf(const Study& study) {
    return counted(study.seeds, "seed");
}

std::string studyAsTables(const Study& study) {
    return fmt::format(
        "Flat / hierarchical, with {}. The wave is the largest withstood, as a median. Seconds and health are means,\n"
        "on the largest wave that the flat tower withstands, also where the hierarchical one falls to it.\n\n{}\n{}\n\n"
        "The gain as the paper measures it: (wave - flat wave) / wave, in per cent{}.\n\n{}",
        seedsOf(study), wavesTable(study), agreementOf(study),
        study.seeds > 1 ? ", with its standard error over the seeds" : "", gainsTable(study));
}

std::string studyAsCsv(const Study& study) {
    std::string text = "tower,towers,troops";
    for (const Figure& figure : figuresOf(study.rows.front()))
        text += "," + figure.key;
    for (const StudyRow& row : study.rows) {
        text += fmt::format("\n{},{},{}", csvText(row.tower), row.towers, csvText(row.troops));
        for (const Figure& figure : figuresOf(row))
            text.append(",").append(figure.text(""));
    }
    return text + "\n";
}

std::string studyAsJson(const Study& study) {
    Cells rows;
    for (const StudyRow& row : study.rows) {
        std::string& text =
            rows.emplace_back(fmt::format(R"({{"tower": {}, "towers": {}, "troops": {})", json::jsonString(row.tower),
                                          row.towers, json::jsonString(row.troops)));
        for (const Figure& figure : figuresOf(row))
            text += fmt::format(R"(, "{}": {})", figure.key, figure.text("null"));
        text += "}";
    }
    return fmt::format("{{\"seeds\": {}, \"rows\": [\n{}\n]}}\n", study.seeds, fmt::join(rows, ",\n"));
}

std::string fitAsTable(const std::vector<FitCandidate>& settings) {
    std::vector<Cells> rows{{"Parameter", "Best", "Tried, each with the least error that it allows"}};
    const auto addRow = [&]<typename T>(const char* name, T Assumptions::*parameter) {
        std::map<T, double> least;
        for (const FitCandidate& setting : settings)
            least.try_emplace(setting.assumptions.*parameter, setting.error);
        Cells tried;
        for (const auto& [value, error] : least)
            tried.push_back(fmt::format("{} ({:.1f} %)", textOf(value), 100 * error));
        rows.push_back({name, textOf(settings.front().assumptions.*parameter), fmt::to_string(fmt::join(tried, ", "))});
    };
    addRow("armourRule", &Assumptions::armourRule);
    addRow("gap", &Assumptions::gap);
    addRow("gapUnit", &Assumptions::gapUnit);
    addRow("splashRadius", &Assumptions::splashRadius);
    addRow("spread", &Assumptions::spread);
    return fmt::format("The mean relative error of the flat waves, with seed 1, over {} settings.\n\n{}",
                       settings.size(), table(rows, 3));
}

} // namespace stateyard::towers
