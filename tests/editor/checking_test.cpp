#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"
#include "tests/support/puzzles.h"

#include <QTest>

#include <fstream>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

class Checking : public EditorFixture {
protected:
    void openCrypt() {
        std::ofstream(file().toStdString()) << sourceFile("docs/crypt.machine.json");
        openFile(file());
        press("Ctrl+0");
    }

    void awaitResult() const {
        ASSERT_TRUE(eventually([this] { return !window.tab()->checkRunner.isRunning(); }));
        QTest::qWait(5);
    }

    void watchUntilIn(const std::vector<std::string>& states) {
        choose("Speed", "100×");
        ASSERT_TRUE(eventually([&] { return !playback().isPlaying() && highlightedStates() == states; }));
    }
};

TEST_F(Checking, TheManualsSoftLockIsFoundWatchedAndFixed) {
    openCrypt();
    clickToolbar("Check");
    awaitResult();
    EXPECT_FALSE(shows("a final state can never be reached"));
    click("Soft-lock: Chapel (openChest)");
    EXPECT_TRUE(shows("a final state can never be reached"));
    EXPECT_EQ(marksOf(transition("Chapel")).problem, Severity::Error);

    click("Watch");
    EXPECT_EQ(playback().mode(), run::Playback::Mode::Replaying);
    watchUntilIn({"Crypt", "Crypt/Chapel"});
    EXPECT_EQ(playback().recording()->instance().get(VariableId{3}), Value(50));

    press("Shift+F5");
    click("Show");
    fill("Action", "chestOpen = true; gold += 50");
    EXPECT_EQ(marksOf(transition("Chapel")).problem, std::nullopt);
    press("F4");
    awaitResult();
    EXPECT_TRUE(shows("with no errors"));
}

TEST_F(Checking, TheWayToAStatePlaysAndAHintGoesOnFromThePresent) {
    openCrypt();
    click(title("Outside"));
    press("G");
    awaitResult();
    EXPECT_TRUE(shows("send north\nsend search\nsend south\nsend unlockGate"));
    watchUntilIn({"Outside"});

    press("F7");
    press("F7");
    press("Ctrl+H");
    awaitResult();
    EXPECT_TRUE(shows("The shortest path to Outside from here."));
    EXPECT_FALSE(shows("send search"));
    EXPECT_EQ(playback().recording()->end().step, 4U);
    watchUntilIn({"Outside"});
}

TEST_F(Checking, AllTheWaysUnfoldInATabOfTheirOwn) {
    openFile(STATEYARD_SOURCE_DIR "/samples/river-crossing/river-rules.machine.json");
    press("Ctrl+0");
    press("Ctrl+F");
    type("Solved\n");
    press("Shift+G");
    awaitResult();
    EXPECT_TRUE(shows("The 2 shortest paths to Solved."));
    click("Draw what was explored");
    EXPECT_EQ(statePaths().size(), 10U);
    EXPECT_TRUE(document().problems().empty());
}

TEST_F(Checking, ALongSearchShowsProgressAndEndsAtCancelOrAnEdit) {
    open(switchesMachine(24));
    press("F4");
    ASSERT_TRUE(eventually([this] { return shows("found so far") && !shows("Explored 0 "); }));
    click("Check or cancel");
    EXPECT_FALSE(window.tab()->checkRunner.isRunning());
    press("F4");
    press("F6");
    press("V");
    EXPECT_FALSE(window.tab()->checkRunner.isRunning());
    EXPECT_TRUE(std::holds_alternative<check_panel::CheckRunner::Outdated>(window.tab()->checkRunner.result()));
}

TEST_F(Checking, AWarningIsFixedOrSilencedAndCanBeBroughtBack) {
    open(
        R"("states": [{"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "go", "to": "B"}]},
                       {"name": "B", "view": {"x": 300, "y": 0, "w": 140, "h": 60}}])");
    EXPECT_EQ(marksOf(state("B")).problem, Severity::Warning);
    clickRow("Problems", "no transition leaves");
    asOneUndoStep([this] { click("Silence"); });
    EXPECT_THAT(rowsOf("Problems"), ElementsAre(HasSubstr("No problems")));
    EXPECT_EQ(marksOf(state("B")).problem, std::nullopt);
    click(title("B"));
    click("Warn again");
    press("Ctrl+.");
    type("final\n");
    EXPECT_EQ(machine()[state("B")].kind, StateKind::Final);
}

TEST_F(Checking, WrittenScenariosCoverEverythingAndAreKeptOnceEdited) {
    openCrypt();
    command("Write scenarios");
    ASSERT_TRUE(eventually([this] { return shows("7 of 7 transitions"); }));
    std::ofstream(file("test.covers-1.scenario").toStdString()) << "# Mine\n";
    command("Write scenarios");
    ASSERT_TRUE(eventually([this] { return statusMessage().find("Kept 1 that") != std::string::npos; }));
    EXPECT_EQ(contentOf(file("test.covers-1.scenario")), "# Mine\n");
}

TEST_F(Checking, TheTickStandsOnlyForAProofOfTheMachineAsItIs) {
    std::ofstream(file().toStdString()) << machineText(R"~("invariants": ["!In('Dead')"], "states": [
        {"name": "Well", "transitions": [{"on": "hit", "to": "Ill"}, {"on": "die", "to": "Dead"}]},
        {"name": "Ill", "entry": "send('die', 1s)", "transitions": [{"on": "heal", "to": "Cured"}]},
        {"name": "Cured", "kind": "final"}, {"name": "Dead", "kind": "final", "silence": "unreachable-state"}])~");
    openFile(file());
    const auto status = [this] { return window.tab()->problems.item(0)->text().toStdString(); };
    EXPECT_THAT(status(), HasSubstr("not checked"));
    press("F4");
    awaitResult();
    EXPECT_TRUE(shows("Undecided"));
    EXPECT_THAT(status(), HasSubstr("only if the game can send 'die'"));

    click("Only the machine");
    awaitResult();
    EXPECT_TRUE(machine().declarations.events.at(0).internal);
    EXPECT_THAT(status(), HasSubstr("never taken"));
    click("Silence");
    press("F4");
    awaitResult();
    EXPECT_THAT(status(), HasSubstr("has proved"));
    press("Ctrl+Z");
    EXPECT_THAT(status(), HasSubstr("not checked"));
}

TEST_F(Checking, TheStatusBarsFixFollowsTheTyping) {
    open(
        R"("enums": {"Item": ["key"]}, "variables": [{"name": "bag", "type": "Set<Item>"}], "states": [{"name": "A"}])");
    click(title("A"));
    fill("On entry", "inVault = true");
    EXPECT_TRUE(eventually([this] { return document().hasErrors(); }));
    click("Fix: Declare inVault as a bool");
    EXPECT_FALSE(document().hasErrors());
    fill("On entry", "bag.add(key)");
    EXPECT_THROW(widget("Fix: Declare key as a Item"), std::runtime_error);
    click("Fix: Put key in quotes");
    EXPECT_EQ(machine()[state("A")].entry, "bag.add('key')");
}

TEST_F(Checking, FromInsideAUseTheWholeIsChecked) {
    std::ofstream(file("part.machine.json").toStdString())
        << machineText(R"("states": [{"name": "Done", "kind": "final"}])");
    open(
        R"("states": [{"name": "Part", "use": "part.machine.json", "transitions": [{"done": true, "to": "Pit"}]}, {"name": "Pit"}])");
    const workspace::DocumentTab* holder = window.tab();
    click(title("Part"));
    click("Go inside");
    ASSERT_TRUE(eventually([&] { return window.tab() != holder; }));
    press("F4");
    ASSERT_TRUE(eventually([&] { return window.tab() == holder; }));
    awaitResult();
    EXPECT_TRUE(shows("with 1 error"));
}

TEST_F(Checking, AWonQuestBecomesAnEndingInOneClick) {
    open(
        R"("states": [{"name": "Asked", "transitions": [{"on": "give", "to": "Won"}, {"on": "die", "to": "Lost"}]}, {"name": "Won"}, {"name": "Lost", "kind": "final"}])");
    press("F4");
    awaitResult();
    EXPECT_FALSE(shows("the run is stuck"));
    click("Dead end: Won  (+1)");
    EXPECT_TRUE(shows("the run is stuck") && shows("Soft-lock: Asked → Won"));
    asOneUndoStep([this] { click("This is an ending"); });
    press("F4");
    awaitResult();
    EXPECT_TRUE(shows("with no errors"));
}

TEST_F(Checking, TheRuleThatLoopsForEverIsWarnedOfWhileDrawingAndFixedInOneClick) {
    open(
        R"("variables": [{"name": "health", "type": "int", "initial": 1}], "states": [{"name": "Alive", "transitions": [{"on": "hit", "do": "health--"}]}])");
    click("Add a transition");
    type("Dead\n[health <= 0]\n");
    EXPECT_THAT(arrows(), testing::Contains("Test -[health <= 0]-> Dead"));
    press("Ctrl+0");
    click(label(transition("")));
    fill("Guard", "health < 1");
    asOneUndoStep([this] { click("Fix: Skip it while in 'Dead'"); });
    EXPECT_THAT(arrows(), testing::Contains("Test -[!In('Dead') && health < 1]-> Dead"));
    EXPECT_THROW(widget("Go to the problem"), std::runtime_error);
}

} // namespace stateyard::test
