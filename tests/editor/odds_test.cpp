#include "editor/check_panel/sweep_chart.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/git_repository.h"
#include "tests/support/machine_text.h"

#include <fstream>

namespace stateyard::test {

using testing::UnorderedElementsAre;

class OddsInTheEditor : public EditorFixture {
protected:
    void SetUp() override {
        open(
            R"("variables": [{"name": "armour", "type": "int", "initial": 3, "min": 0, "max": 8, "const": true}], "states": [
            {"name": "Camp", "view": {"x": 0, "y": 0, "w": 120, "h": 60}, "transitions": [{"on": "fight", "to": "Boss"}, {"on": "flee", "to": "Lost"}]},
            {"name": "Boss", "view": {"x": 240, "y": 0, "w": 120, "h": 60},
             "transitions": [{"on": "hit", "if": "randomInt(1, 8) > armour", "to": "Won"}, {"on": "hit", "to": "Lost"}]},
            {"name": "Won", "kind": "final", "view": {"x": 240, "y": 200, "w": 120, "h": 60}},
            {"name": "Lost", "kind": "final", "view": {"x": 0, "y": 200, "w": 120, "h": 60}}])");
        press("Ctrl+0");
        click(title("Won"));
        press("O");
    }

    void expectOdds(const QString& text) const {
        const auto isThere = [&] {
            return std::holds_alternative<check_panel::OddsAnswer>(window.tab()->checkRunner.result()) && shows(text);
        };
        EXPECT_TRUE(eventually(isThere)) << text.toStdString();
    }

    std::vector<std::string> heat() const {
        std::vector<std::string> texts;
        for (const canvas::Overlay::Heat& one : view().overlay().heat)
            texts.push_back(one.text.toStdString());
        return texts;
    }
};

TEST_F(OddsInTheEditor, TheAnswerFollowsThePlayerAndEachEdit) {
    expectOdds("31.25 %");
    choose("Player", "The best player");
    expectOdds("62.5 %");
    click(label(transition("Boss")));
    showPanel("Inspector");
    fill("Guard", "randomInt(1, 8) > 6");
    showPanel("Check");
    expectOdds("25 %");
    click(title("Won"));
    press("Delete");
    EXPECT_FALSE(shows("How likely is"));
}

TEST_F(OddsInTheEditor, TheyCloseWhenTheStateBecomesAHistoryState) {
    expectOdds("31.25 %");
    press("E");
    choose("Kind", "History");
    ASSERT_TRUE(machine()[state("Won")].isHistory());
    EXPECT_FALSE(window.tab()->checkRunner.question());
}

TEST_F(OddsInTheEditor, TheHeatMapCoversEachStateUntilItIsClosed) {
    expectOdds("31.25 %");
    click("Show a heat map of all states");
    expectOdds("Each state shows");
    EXPECT_THAT(heat(), UnorderedElementsAre("100 %", "50 %", "31 %", "69 %"));
    drag(title("Camp"), title("Camp") + Point{0, 60});
    EXPECT_EQ(view().overlay().heat.front().box, box("Camp"));
    click("Close the odds");
    EXPECT_THAT(heat(), testing::IsEmpty());
}

TEST_F(OddsInTheEditor, ASweepDrawsAChartOrSaysWhatIsWrong) {
    expectOdds("31.25 %");
    fill("Step", "4");
    click("Sweep");
    expectOdds("31.25 %");
    EXPECT_EQ(widget("Chart of the odds").accessibleDescription(),
              "armour = 0: 50 %\narmour = 4: 25 %\narmour = 8: 0 %");
    fill("To", "12");
    click("Sweep");
    expectOdds("'armour' has a max of 8");
    fill("From", "ten");
    click("Sweep");
    EXPECT_TRUE(shows("From must be a number"));
}

TEST(SweepChart, ItSaysAtLeastWhereManyRunsDidNotEnd) {
    check_panel::SweepChart chart;
    chart.showResults({.variable = "armour", .values = {1, 2}},
                      {{.probability = 0.5, .runs = 100}, {.probability = 0.25, .runs = 100, .unendedRuns = 40}}, 1);
    EXPECT_EQ(chart.accessibleDescription(), "armour = 1: about 50 %\narmour = 2: at least 25 %");
}

TEST_F(OddsInTheEditor, InsideAUseTheyAreForItsValues) {
    std::ofstream(file("level.machine.json").toStdString()) << machineText(
        R"("states": [{"name": "Dragon", "use": "test.machine.json", "with": {"armour": 7}, "view": {"x": 0, "y": 0, "w": 200, "h": 80}}])");
    openFile(file("level.machine.json"));
    press("Ctrl+0");
    click(title("Dragon"));
    press("Alt+Down");
    expectOdds("6.25 %");
    EXPECT_TRUE(shows("With the values of Dragon."));
}

class OldSavesInTheEditor : public EditorFixture {
protected:
    void SetUp() override {
        open(R"("variables": [{"name": "key", "type": "bool"}], "states": [
            {"name": "Hall", "view": {"x": 0, "y": 0, "w": 120, "h": 60}, "transitions": [{"on": "take", "do": "key = true"}, {"on": "jump", "to": "Pit"}]},
            {"name": "Pit", "view": {"x": 300, "y": 0, "w": 120, "h": 60}, "transitions": [{"on": "climb", "to": "Out"}]},
            {"name": "Out", "kind": "final", "view": {"x": 300, "y": 200, "w": 120, "h": 60}}])");
        press("Ctrl+0");
    }

    void requireTheKey() {
        for (const TransitionHandle guarded : {transition("Hall", 1), transition("Pit")}) {
            click(label(guarded));
            press("E");
            fill("Guard", "key");
        }
    }
};

TEST_F(OldSavesInTheEditor, ARenameStrandsNobodyButANewGuardDoes) {
    willAnswer(QMessageBox::Ok, "could not be read");
    command("Check saved games from the last commit");
    commitAll(file({}).toStdString());
    click(title("Pit"));
    press("F2");
    type("Well\n");
    command("Check saved games from the last commit");
    EXPECT_TRUE(eventually([this] { return shows("No player is stranded."); }));
    click(title("Hall"));
    press("Ctrl+Z");
    requireTheKey();
    command("Check saved games from the last commit");
    ASSERT_TRUE(eventually([this] { return shows("Some players would be stranded."); }));
    click("Stranded save: Pit");
    EXPECT_TRUE(shows("In the old version, save after these steps"));
    EXPECT_EQ(marksOf(state("Pit")).problem, Severity::Error);
}

TEST_F(OldSavesInTheEditor, TheOldVersionCanBeAFile) {
    requireTheKey();
    willChooseFile(file());
    command("Check saved games from an older file");
    EXPECT_TRUE(eventually([this] { return shows("Some players would be stranded."); }));
}

} // namespace stateyard::test
