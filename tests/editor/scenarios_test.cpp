#include "tests/app/invoke.h"
#include "tests/editor/support/editor_fixture.h"

#include <QClipboard>
#include <QGuiApplication>

#include <fstream>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

class ScenarioPanel : public EditorFixture {
protected:
    void openDoor() {
        open(R"~("variables": [{"name": "pushes", "type": "int"}], "states": [
            {"name": "Shut", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "push", "do": "pushes++", "to": "Open"}, {"on": "kick", "to": "Broken"}]},
            {"name": "Open", "view": {"x": 400, "y": 0, "w": 140, "h": 60}, "transitions": [{"after": "3s", "to": "Shut"}]},
            {"name": "Broken", "view": {"x": 0, "y": 200, "w": 140, "h": 60}}])~");
    }

    void write(const QString& name, const std::string& text) const {
        std::ofstream(file(name).toStdString(), std::ios::binary) << text;
    }
    bool comesToSay(const QString& text) const {
        return eventually([&] { return shows(text); });
    }
};

TEST_F(ScenarioPanel, ARunIsSavedWithItsExpectationsAndPassesOnTheCommandLine) {
    openDoor();
    press("F10");
    click("push");
    press("F8");
    click("kick");
    press("F7");
    press("Ctrl+R");
    type("shuts again\n");
    EXPECT_EQ(contentOf(file("test.shuts-again.scenario")),
              "send push\nexpect in Open\nexpect pushes == 1\nwait 3s\nexpect in Shut\nexpect pushes == 1\n");
    EXPECT_TRUE(comesToSay("1 of 1 pass. They cover 2 of 3 states and 2 of 3 transitions."));
    EXPECT_EQ(invoke({"test", qPrintable(file())}).status, 0);
}

TEST_F(ScenarioPanel, ACopiedScenarioIsReplayedAndOtherTextIsRefusedWithItsLine) {
    openDoor();
    QGuiApplication::clipboard()->setText("# From a tester\r\nsend push\r\nwait 3000ms by 20ms\r\nsend kick\r\n");
    press("Ctrl+Shift+V");
    EXPECT_TRUE(eventually([this] { return highlightedStates() == std::vector<std::string>{"Broken"}; }));
    QGuiApplication::clipboard()->setText("send push\nDear designer");
    press("Ctrl+Shift+V");
    EXPECT_THAT(statusMessage(), HasSubstr("The copied text, line 2"));
}

TEST_F(ScenarioPanel, SavingOverAScenarioAsksFirst) {
    write("test.old.scenario", "send kick\n");
    openDoor();
    press("F10");
    press("Ctrl+R");
    willAnswer(QMessageBox::Cancel, "already exists");
    type("old\n");
    EXPECT_EQ(contentOf(file("test.old.scenario")), "send kick\n");
}

TEST_F(ScenarioPanel, CoverageIsPaintedOnTheDiagramAndCanBeHidden) {
    write("opens.scenario", "send push\n");
    openDoor();
    press("Ctrl+T");
    ASSERT_TRUE(comesToSay("1 of 1 pass"));
    EXPECT_EQ(marksOf(state("Open")).covered, true);
    EXPECT_EQ(marksOf(transition("Shut")).covered, true);
    EXPECT_EQ(marksOf(state("Broken")).covered, false);
    EXPECT_EQ(marksOf(transition("Open")).covered, false);
    click("Show coverage");
    EXPECT_EQ(marksOf(state("Broken")).covered, std::nullopt);
}

TEST_F(ScenarioPanel, AFailureOpensAtItsStepAndPassesOnceTheMachineIsMended) {
    write("quick.scenario", "send push\n\nwait 1s\nexpect in Shut\nsend kick\n");
    openDoor();
    press("Ctrl+T");
    ASSERT_TRUE(comesToSay("0 of 1 pass"));
    EXPECT_THAT(rowsOf("Scenarios"), ElementsAre(HasSubstr("Line 4: expected to be in 'Shut'")));
    clickRow("Scenarios", "quick");
    EXPECT_THAT(highlightedStates(), ElementsAre("Open"));
    EXPECT_EQ(playback().recording()->now(), simulate::Moment{3});
    EXPECT_TRUE(shows("Stopped: expected to be in 'Shut'"));
    click(label(transition("Open")), Qt::ShiftModifier);
    press("F2");
    press("Ctrl+A");
    type("after 1s\n");
    EXPECT_THAT(highlightedStates(), ElementsAre("Shut"));
    EXPECT_FALSE(shows("Stopped:"));
    EXPECT_TRUE(comesToSay("1 of 1 pass"));
}

TEST_F(ScenarioPanel, OneThatWouldTakeAgesCanBeCancelled) {
    write("ages.scenario", "wait 100000000s by 1ms\n");
    openDoor();
    press("Ctrl+T");
    EXPECT_TRUE(shows("Running…"));
    click("Run all");
    EXPECT_FALSE(window.tab()->scenarios.isRunning());
}

TEST_F(ScenarioPanel, ARenameOffersToUpdateThemAndSavesTheMachineWithThem) {
    write("opens.scenario", "send push  # gently\r\nexpect in Open\r\n");
    write("other.scenario", "send kick\n");
    openDoor();
    doubleClick(title("Open"));
    type("Wide open\n");
    ASSERT_TRUE(comesToSay("A scenario uses a name that has changed."));
    click("Update and save");
    EXPECT_EQ(contentOf(file("opens.scenario")), "send push  # gently\r\nexpect in \"Wide open\"\r\n");
    EXPECT_FALSE(shows("a name that has changed"));
    EXPECT_EQ(invoke({"test", qPrintable(file())}).status, 0);
}

TEST_F(ScenarioPanel, EachIsUpdatedFromTheNamesThatItWasWrittenWith) {
    write("first.scenario", "expect in Shut\n");
    openDoor();
    doubleClick(title("Shut"));
    type("Closed\n");
    ASSERT_TRUE(comesToSay("A scenario uses"));
    press("F10");
    press("Ctrl+R");
    type("second\n");
    doubleClick(title("Closed"));
    type("Sealed\n");
    ASSERT_TRUE(comesToSay("2 scenarios use"));
    click("Update and save");
    EXPECT_EQ(invoke({"test", qPrintable(file())}).status, 0);
}

TEST_F(ScenarioPanel, ClosingAsksWhileTheOfferStands) {
    write("first.scenario", "expect in Shut\n");
    openDoor();
    doubleClick(title("Shut"));
    type("Closed\n");
    press("Ctrl+S");
    willAnswer(QMessageBox::Cancel, "without updating");
    press("Ctrl+W");
    EXPECT_NE(window.tab(), nullptr);
}

TEST_F(ScenarioPanel, AMisspeltEventFailsHereAndOnTheCommandLine) {
    write("slip.scenario", "send puhs\nexpect in Shut\n");
    openDoor();
    press("Ctrl+T");
    ASSERT_TRUE(comesToSay("0 of 1 pass"));
    EXPECT_THAT(rowsOf("Scenarios"),
                ElementsAre(HasSubstr("Line 1: nothing listens for 'puhs'; did you mean 'push'?")));
    EXPECT_THAT(invoke({"test", qPrintable(file())}).out, HasSubstr("FAIL  slip.scenario:1: nothing listens"));
}

TEST_F(ScenarioPanel, TheOfferCanBeDeclinedAndGoesWithAnUndo) {
    write("opens.scenario", "expect not in Open\n");
    openDoor();
    doubleClick(title("Open"));
    type("Ajar\n");
    ASSERT_TRUE(comesToSay("a name that has changed"));
    press("Ctrl+Z");
    EXPECT_TRUE(eventually([this] { return !shows("a name that has changed"); }));
    press("Ctrl+Y");
    ASSERT_TRUE(comesToSay("a name that has changed"));
    click("Do not update");
    EXPECT_FALSE(shows("a name that has changed"));
    EXPECT_EQ(contentOf(file("opens.scenario")), "expect not in Open\n");
}

} // namespace stateyard::test
