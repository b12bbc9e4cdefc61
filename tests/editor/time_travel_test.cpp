#include "tests/editor/support/editor_fixture.h"

#include <QTest>

namespace stateyard::test {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

class TimeTravel : public EditorFixture {
protected:
    TimeTravel() {
        open(R"~(
            "variables": [{"name": "coins", "type": "int"}, {"name": "spare", "type": "int"}],
            "states": [
                {"name": "Road", "view": {"x": 0, "y": 0, "w": 260, "h": 100}, "transitions": [
                    {"on": "dig", "do": "coins += 1"},
                    {"on": "gamble", "do": "coins = randomInt(1, 1000000)"},
                    {"on": "left", "to": "Gate"}, {"on": "right", "to": "Cave"}]},
                {"name": "Gate", "view": {"x": 460, "y": 0, "w": 140, "h": 60}, "transitions": [{"to": "Town"}]},
                {"name": "Town", "view": {"x": 460, "y": 200, "w": 140, "h": 60}, "transitions": [{"after": "2s", "to": "Road"}]},
                {"name": "Cave", "view": {"x": 0, "y": 260, "w": 140, "h": 60}}])~");
        press("F10");
    }

    std::string where() const {
        return playback().recording()->program().path(playback().recording()->instance().activeLeaves().front());
    }

    void scrubTo(double place) {
        const run_panels::TimelineView& timeline = window.tab()->timeline.view();
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {},
                          timeline.viewport()->mapTo(&window, QPoint(qRound(timeline.xOf(place)), 30)));
    }

    void retype(Point point, const QString& text) {
        click(point, Qt::ShiftModifier);
        press("F2");
        press("Ctrl+A");
        type(text + "\n");
        press("Esc");
    }
};

TEST_F(TimeTravel, StepsGoBackAndForwardByEventOrByMicrostep) {
    click("dig");
    click("left");
    press("F8");
    ASSERT_EQ(where(), "Road");
    press("F7");
    EXPECT_THAT(highlightedStates(), ElementsAre("Town"));
    press("Shift+F7");
    EXPECT_THAT(highlightedStates(), ElementsAre("Gate"));
    press("Shift+F7");
    EXPECT_EQ(textOf("coins"), "1");
    press("F7");
    EXPECT_EQ(textOf("coins"), "0");
    press("F10");
    EXPECT_EQ(textOf("coins"), "1");
    press("F10");
    EXPECT_EQ(where(), "Town");
    press("F10");
    EXPECT_EQ(where(), "Road");
    EXPECT_EQ(playback().recording()->now(), playback().recording()->end());
}

TEST_F(TimeTravel, AnInputInThePastReplacesTheFuture) {
    click("left");
    press("F7");
    click("right");
    press("Ctrl+F10");
    EXPECT_EQ(where(), "Cave");
    EXPECT_THAT(rowsOf("Log"), ElementsAre(EndsWith("start"), EndsWith("send right"), HasSubstr("Road → Cave")));
}

TEST_F(TimeTravel, AClickOnTheTimelineGoesToWhatIsDrawnThere) {
    click("left");
    press("F8");
    scrubTo(1.5 * simulate::Timeline::spread);
    EXPECT_THAT(highlightedStates(), ElementsAre("Gate"));
    scrubTo(2 * simulate::Timeline::spread + 1.51);
    EXPECT_THAT(highlightedStates(), ElementsAre("Town"));
    EXPECT_EQ(view().overlay().countdowns.at(0).second, "0.5 s");
    scrubTo(0.1);
    EXPECT_THAT(highlightedStates(), ElementsAre("Road"));
}

TEST_F(TimeTravel, ReplayFollowsTheRecordingWhereRunCarriesOnAfresh) {
    click("right");
    choose("Speed", "100×");
    press("Ctrl+F5");
    ASSERT_TRUE(eventually([this] { return !playback().isPlaying(); }));
    EXPECT_EQ(where(), "Cave");
    press("F7");
    press("F5");
    ASSERT_TRUE(eventually([this] { return playback().recording()->time() > std::chrono::seconds(3); }));
    EXPECT_EQ(where(), "Road");
}

TEST_F(TimeTravel, TheSameDiceFallAgainUntilTheSeedIsChanged) {
    click("gamble");
    const std::string first = textOf("coins");
    press("F7");
    click("gamble");
    EXPECT_EQ(textOf("coins"), first);
    fill("Seed", "7");
    EXPECT_THAT(textOf("coins"), testing::AllOf(testing::Ne(first), testing::Ne("0")));
}

TEST_F(TimeTravel, APlotCanBeTakenAwayAndBroughtBack) {
    const int before = window.tab()->timeline.view().contentHeight();
    click("Plot coins");
    EXPECT_LT(window.tab()->timeline.view().contentHeight(), before);
    EXPECT_THAT(playback().debugSettings().plotted(*playback().recording()),
                ElementsAre(simulate::Series(VariableId{1})));
    click("Plot coins");
    EXPECT_EQ(window.tab()->timeline.view().contentHeight(), before);
}

TEST_F(TimeTravel, AnEditReplaysTheInputsAndKeepsThePlace) {
    click("dig");
    click("dig");
    click("left");
    press("F7");
    retype(label(transition("Road")), "dig / coins += 10");
    EXPECT_EQ(textOf("coins"), "20");
    EXPECT_EQ(where(), "Road");
    press("Ctrl+F10");
    EXPECT_EQ(where(), "Town");
    press("Ctrl+Z");
    EXPECT_EQ(textOf("coins"), "2");
}

TEST_F(TimeTravel, RenamingWhatTheInputsNameLosesNone) {
    fill("coins", "5");
    click("left");
    retype(label(transition("Road", 2)), "west");
    retype(title("Town"), "City");
    press("Alt+1");
    clickRow("Declarations", "coins");
    press("Ctrl+K");
    type("Go to the inspector\n");
    fill("Name", "gold");
    press("Alt+2");
    EXPECT_EQ(where(), "City");
    EXPECT_THAT(rowsOf("Log"), testing::IsSupersetOf({EndsWith("set gold=5"), EndsWith("send west")}));
}

TEST_F(TimeTravel, AnInputForWhatIsGoneIsLeftOutAndTheRestStay) {
    fill("spare", "5");
    click("left");
    press("Alt+1");
    clickRow("Declarations", "spare");
    press("Del");
    EXPECT_THAT(statusMessage(), HasSubstr("without 1 of its inputs"));
    EXPECT_EQ(where(), "Town");
    press("Ctrl+Z");
    press("Alt+2");
    EXPECT_EQ(textOf("spare"), "5");
}

TEST_F(TimeTravel, GivingATransitionAnotherEventThatExistsIsNoRename) {
    click("left");
    retype(label(transition("Road", 2)), "dig");
    EXPECT_EQ(where(), "Road");
    press("Ctrl+Z");
    EXPECT_EQ(where(), "Town");
}

TEST_F(TimeTravel, EscapeInAVariablesBoxWritesNothing) {
    click("dig");
    click("dig");
    press("F7");
    click("coins");
    type("9");
    press("Esc");
    EXPECT_EQ(playback().recording()->end().step, 2U);
    EXPECT_EQ(textOf("coins"), "1");
}

TEST_F(TimeTravel, AValueThatDoesNotFitIsRefusedAndOneThatDoesOutlastsAnEdit) {
    open(R"~("variables": [{"name": "hp", "type": "int", "max": 10}],
        "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}],
        "states": [{"name": "A", "view": {"x": 0, "y": 0, "w": 260, "h": 100}, "transitions": [{"on": "hit"}]}])~");
    press("F10");
    fill("hp", "99");
    fill("damage", "5");
    fill("damage", "2.5");
    click("hit");
    EXPECT_EQ(playback().recording()->end().step, 0U);
    press("Esc");
    retype(label(transition("A")), "hit / hp -= event.damage");
    click("hit");
    EXPECT_EQ(textOf("hp"), "-5");
}

TEST_F(TimeTravel, StatesOfOneNameAreToldApart) {
    openFile(STATEYARD_SOURCE_DIR "/samples/river-crossing/river-rules.machine.json");
    press("F10");
    click("crossGoat");
    EXPECT_THAT(rowsOf("Log"), testing::Contains(HasSubstr("Goat/Near → Far")));
}

TEST_F(TimeTravel, WhileAnEditHasErrorsTheLastGoodVersionRunsOn) {
    click("dig");
    retype(label(transition("Road")), "dig / coins += nonsense");
    EXPECT_TRUE(shows("last version without errors"));
    click("dig");
    EXPECT_EQ(textOf("coins"), "2");
    retype(label(transition("Road")), "dig / coins += 3");
    EXPECT_EQ(textOf("coins"), "6");
}

TEST_F(TimeTravel, ALongRunIsReplayedInTheBackgroundAfterAnEdit) {
    open(R"~("variables": [{"name": "n", "type": "int"}], "states": [
        {"name": "A", "view": {"x": 0, "y": 0, "w": 200, "h": 80}, "update": "n++", "transitions": [{"after": "20000s", "to": "B"}]},
        {"name": "B", "view": {"x": 400, "y": 0, "w": 140, "h": 60}}])~");
    press("F10");
    press("F8");
    ASSERT_TRUE(eventually([this] { return !playback().isBusy(); }));
    ASSERT_EQ(playback().recording()->end().step, 1'000'000U);
    retype(title("B"), "Later");
    EXPECT_TRUE(eventually([this] { return !playback().isBusy() && where() == "Later"; }));
    EXPECT_EQ(textOf("n"), "999999");
}

} // namespace stateyard::test
