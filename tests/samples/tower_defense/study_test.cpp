#include "app/towers/command_line.h"
#include "samples/tower-defense/study/calibration.h"
#include "samples/tower-defense/study/study.h"
#include "tests/app/invoke.h"
#include "tests/samples/tower_defense/game_copy.h"

#include <pugixml.hpp>

namespace stateyard::test {

using testing::HasSubstr;
using towers::TowerVariant;

class TowerStudy : public GameCopy {
protected:
    Printed study(std::vector<const char*> options) const {
        const std::string path = folder.path();
        options.insert(options.begin(), {"study", path.c_str()});
        return invoke(options, "", towers::runCommandLine);
    }

    void keepOneTower(std::string_view name) const {
        std::string text = folder.read(towers::statisticsFile);
        const std::size_t second = text.find(",\n    {\"name\": \"Gandewa\"");
        text.erase(second, text.find("\n  ],") - second);
        folder.write(towers::statisticsFile, replaced(text, R"("Kamandaka")", json::jsonString(name)));
    }
};

TEST_F(TowerStudy, TheResultsBesideTheSampleAreWhatItGivesToday) {
    const std::string output = folder.path("out");
    const Printed printed = study({"-o", output.c_str()});
    ASSERT_EQ(printed.status, 0) << printed.errors;
    EXPECT_THAT(printed.errors, HasSubstr("50 % 60 %"));
    for (const std::string name : {"results.csv", "waves.svg", "gains.svg", "kills.svg", "health.svg"})
        EXPECT_TRUE(folder.read("out/" + name) == sourceFile("samples/tower-defense/results/" + name)) << name;
    EXPECT_THAT(sourceFile("samples/tower-defense/README.md"), HasSubstr(printed.out));
}

TEST_F(TowerStudy, JsonHasARowForEachScenario) {
    keepOneTower("Kamandaka");
    const auto json = json::parseJson(study({"--json", "--seeds", "1"}).out);
    ASSERT_TRUE(json);
    const std::vector<json::Json>& rows = json->find("rows")->items;
    ASSERT_EQ(rows.size(), 8U);
    EXPECT_EQ(rows[5].find("troops")->text, "arrows");
    EXPECT_EQ(rows[5].find("towers")->number(), 2);
    EXPECT_EQ(rows[5].find("publishedHierarchical")->number(), 11);
    EXPECT_GT(rows[5].find("flat")->number(), rows[1].find("flat")->number());
}

TEST_F(TowerStudy, ANameStaysTextInEveryOutput) {
    const std::string name = R"(=<b>"A", & B|)";
    keepOneTower(name);
    const std::string output = folder.path("out");
    const Printed printed = study({"--json", "--seeds", "1", "-o", output.c_str()});
    EXPECT_EQ(json::parseJson(printed.out)->find("rows")->items.at(0).find("tower")->text, name);
    EXPECT_THAT(folder.read("out/results.csv"), HasSubstr("\n"
                                                          R"("'=<b>""A"", & B|",1,)"));
    pugi::xml_document chart;
    ASSERT_TRUE(chart.load_string(folder.read("out/waves.svg").c_str()));
    EXPECT_TRUE(chart.find_node([&](pugi::xml_node node) { return node.value() == name; }));
}

TEST_F(TowerStudy, AFaultInAMachineEndsItWithThePlace) {
    change(towers::machineFiles[0], "const danger = dangerOf(i)", "const danger = dangerOf(i) / i");
    const Printed printed = study({"--json"});
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.errors, testing::AllOf(HasSubstr("tower-defense.machine.json"), HasSubstr("mostDangerous")));
    EXPECT_EQ(printed.out, "");
}

TEST_F(TowerStudy, TheFitNeverAsksTheHierarchicalTower) {
    change(towers::machineFiles[0], "let highest = 0.0", "let highest = 1 / target");
    const auto game = towers::loadGame(folder.path());
    ASSERT_TRUE(game) << game.error();
    towers::Assumptions strungOut = game->statistics.assumptions;
    strungOut.gap = 4;
    towers::BattleRunner runner(*game->machines, [](std::size_t, std::size_t) {}, {});
    const auto settings = fit(runner, game->statistics, {strungOut, game->statistics.assumptions});
    ASSERT_TRUE(settings) << settings.error();
    EXPECT_EQ(settings->front().assumptions.gap, game->statistics.assumptions.gap);
    EXPECT_LT(settings->front().error, settings->back().error);
}

TEST(TowerStudyFigures, ErrorAndGainAreThePapersMeasures) {
    towers::Study study{2, {{"Kamandaka", 2, "swords", towers::publishedFor("Kamandaka", 2, "swords")}}};
    for (towers::Score& score : study.rows[0].scores)
        score.waves = {6, 6};
    study.rows.push_back({"Kamandaka", 2, "mixed", {}, study.rows[0].scores});
    study.rows[0].scores[indexOf(TowerVariant::Hierarchical)].waves = {8, 12};
    EXPECT_DOUBLE_EQ(*study.errorOf(TowerVariant::Flat), 3.0 / 9);
    const towers::Gain gain = study.gains().at(0);
    EXPECT_DOUBLE_EQ(gain.percent[indexOf(TowerVariant::Hierarchical)].mean, 37.5);
    EXPECT_DOUBLE_EQ(gain.percent[indexOf(TowerVariant::Hierarchical)].standardError, 12.5);
    EXPECT_DOUBLE_EQ(*gain.published, 10);
}

} // namespace stateyard::test
