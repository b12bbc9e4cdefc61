#include "tests/editor/support/editor_fixture.h"

namespace stateyard::test {

using run::Playback;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class PlaybackControls : public EditorFixture {
protected:
    PlaybackControls() {
        open(R"~(
            "variables": [{"name": "hits", "type": "int", "max": 9}],
            "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}],
            "functions": [{"name": "canSee", "returns": "bool"}],
            "states": [
                {"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [
                    {"on": "go", "to": "B"},
                    {"on": "look", "if": "canSee()", "to": "C"},
                    {"on": "hit", "do": "hits += event.damage"}]},
                {"name": "B", "view": {"x": 400, "y": 0, "w": 140, "h": 60}, "transitions": [{"to": "C"}]},
                {"name": "C", "view": {"x": 400, "y": 200, "w": 140, "h": 60},
                 "transitions": [{"after": "3600s", "to": "A"}]}])~");
    }

    bool comesToShow(const std::string& path) {
        return eventually([&] {
            return playback().animation().currentTransitions().empty() && highlightedStates() == std::vector{path};
        });
    }
};

TEST_F(PlaybackControls, RunLightsTheActiveStatesAndStopPutsThemOut) {
    EXPECT_THAT(highlightedStates(), IsEmpty());
    press("F5");
    EXPECT_THAT(highlightedStates(), ElementsAre("A"));
    click("go");
    EXPECT_TRUE(comesToShow("C"));
    clickToolbar("Stop");
    EXPECT_THAT(highlightedStates(), IsEmpty());
}

TEST_F(PlaybackControls, AMarkerTravelsAlongTheTransitionTaken) {
    std::vector<QPointF> seen;
    const QObject watcher;
    QObject::connect(&playback(), &Playback::advanced, &watcher,
                     [&] { std::ranges::copy(view().overlay().markers, std::back_inserter(seen)); });
    press("F11");
    click("go");
    ASSERT_TRUE(comesToShow("B"));
    const Polyline& arrow = route(transition("A")).paths.front();
    ASSERT_EQ(arrow.size(), 2U);
    ASSERT_GE(seen.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(seen, {}, &QPointF::x));
    EXPECT_NEAR(seen.front().x(), arrow.front().x, 0.5);
    EXPECT_GT(seen.back().x(), (arrow.front().x + arrow.back().x) / 2);
    EXPECT_NEAR(seen.back().y(), arrow.back().y, 0.5);
    EXPECT_THAT(view().overlay().markers, IsEmpty());
}

TEST_F(PlaybackControls, AMicrostepIsOneTransitionAndThenGoesToTheNextTimer) {
    press("F11");
    click("go");
    ASSERT_TRUE(comesToShow("B"));
    EXPECT_TRUE(shows("After microstep 1 of 2"));
    press("F11");
    ASSERT_TRUE(comesToShow("C"));
    press("F11");
    ASSERT_TRUE(comesToShow("A"));
    EXPECT_EQ(playback().recording()->time(), std::chrono::hours(1));
    EXPECT_THAT(rowsOf("Log").back(), testing::StartsWith("3600.00 s"));
}

TEST_F(PlaybackControls, TimersFireByThemselvesWhileRunning) {
    open(R"~("states": [{"name": "A", "transitions": [{"after": "50ms", "to": "B"}]}, {"name": "B"}])~");
    press("F5");
    EXPECT_TRUE(comesToShow("B"));
}

TEST_F(PlaybackControls, AnEventCarriesItsFieldsAndResetStartsAfresh) {
    press("F5");
    fill("damage", "4");
    click("hit");
    EXPECT_TRUE(eventually([this] { return textOf("hits") == "4"; }));
    clickToolbar("Reset");
    EXPECT_EQ(textOf("hits"), "0");
    EXPECT_THAT(rowsOf("Log"), ElementsAre(HasSubstr("start")));
}

TEST_F(PlaybackControls, AVariableThatKeepsChangingCanBeTypedOver) {
    open(R"~("variables": [{"name": "t", "type": "float"}], "states": [{"name": "A", "update": "t += dt"}])~");
    press("F5");
    click("t");
    press("Ctrl+A");
    const auto then = playback().recording()->time();
    ASSERT_TRUE(eventually([&] { return playback().recording()->time() > then; }));
    type("100\n");
    EXPECT_THAT(rowsOf("Log"), Contains(testing::EndsWith("set t=100")));
}

TEST_F(PlaybackControls, TheDesignerAnswersForTheGame) {
    press("F5");
    click("look");
    EXPECT_THAT(rowsOf("Log"), Contains(HasSubstr("ignored")));
    choose("canSee", "true");
    click("look");
    EXPECT_TRUE(comesToShow("C"));
}

TEST_F(PlaybackControls, ARunTimeErrorPausesAndItsLineLeadsToTheCode) {
    press("F5");
    fill("damage", "10");
    click("hit");
    EXPECT_EQ(playback().mode(), Playback::Mode::Paused);
    EXPECT_EQ(textOf("hits"), "0");
    clickRow("Log", "column");
    EXPECT_THAT(document().selection(), ElementsAre(Element(transition("A", 2))));
}

TEST_F(PlaybackControls, AStepIsAWholeEvent) {
    press("F10");
    click("go");
    EXPECT_TRUE(comesToShow("C"));
    EXPECT_EQ(playback().mode(), Playback::Mode::Paused);
}

TEST_F(PlaybackControls, AnEventIsOfferedOnlyWhileItWouldDoSomethingAndOtherwiseSaysWhy) {
    const auto isOffered = [this](const char* event) { return widget(event).property("role") == "handled"; };
    press("F10");
    EXPECT_TRUE(isOffered("go"));
    EXPECT_FALSE(isOffered("look"));
    click("look");
    EXPECT_EQ(statusMessage(), "look did nothing: [canSee()] is false in A: canSee() returns false");
    choose("canSee", "true");
    EXPECT_TRUE(isOffered("look"));
    click("look");
    click("go");
    EXPECT_THAT(rowsOf("Log").back(),
                testing::EndsWith("ignored: no active state listens for 'go'; it is handled in 'A'"));
}

TEST_F(PlaybackControls, AClickOnALabelTakesItsTransitionOrSaysWhyNot) {
    press("F10");
    EXPECT_TRUE(marksOf(transition("A")).ready);
    EXPECT_FALSE(marksOf(transition("A", 1)).ready);
    click(label(transition("A", 1)));
    EXPECT_THAT(statusMessage(), HasSubstr("[canSee()] is false"));
    click(label(transition("A")), Qt::ShiftModifier);
    EXPECT_THAT(highlightedStates(), ElementsAre("A"));
    click(label(transition("A")));
    ASSERT_TRUE(comesToShow("C"));
    click(label(transition("C")));
    EXPECT_TRUE(comesToShow("A"));
    EXPECT_EQ(playback().recording()->time(), std::chrono::hours(1));
}

TEST_F(PlaybackControls, ATimerCountsDownAndCanBeJumpedTo) {
    open(
        R"~("states": [{"name": "A", "entry": "send('ring', 1.5s)", "transitions": [{"after": "4s", "to": "B"}]}, {"name": "B"}])~");
    press("F10");
    EXPECT_TRUE(shows("1.5 s   the delayed event ring\n4.0 s   A → B"));
    press("F8");
    ASSERT_EQ(view().overlay().countdowns.size(), 1U);
    EXPECT_EQ(view().overlay().countdowns.front().second, "2.5 s");
    click("Jump to the next timer");
    EXPECT_TRUE(comesToShow("B"));
    EXPECT_THAT(view().overlay().countdowns, IsEmpty());
}

TEST_F(PlaybackControls, AHigherSpeedBringsADistantTimerNear) {
    press("F5");
    click("go");
    choose("Speed", "Fastest");
    EXPECT_TRUE(comesToShow("A"));
    EXPECT_GE(playback().recording()->time(), std::chrono::hours(1));
}

TEST_F(PlaybackControls, BreakpointsStopInTheMiddleOfAnEventAndRunGoesOn) {
    click(title("B"));
    press("F9");
    click(label(transition("B")));
    press("F9");
    EXPECT_TRUE(marksOf(state("B")).breakpoint);
    press("F5");
    click("go");
    EXPECT_TRUE(comesToShow("B"));
    EXPECT_EQ(statusMessage(), "Breakpoint: entered B");
    press("F5");
    EXPECT_EQ(playback().mode(), Playback::Mode::Paused);
    EXPECT_EQ(statusMessage(), "Breakpoint: took B → C");
    press("F5");
    EXPECT_EQ(playback().mode(), Playback::Mode::Running);
    click("Remove the breakpoint");
    EXPECT_FALSE(marksOf(state("B")).breakpoint);
}

TEST_F(PlaybackControls, AConditionStopsTheRunWhenItBecomesTrue) {
    open(R"~("variables": [{"name": "n", "type": "int"}], "states": [{"name": "A", "update": "n++"}])~");
    press("F10");
    fill("Pause when", "m > 4");
    EXPECT_TRUE(shows("unknown variable 'm'"));
    fill("Pause when", "n > 4");
    press("F5");
    ASSERT_TRUE(eventually([this] { return !playback().isPlaying(); }));
    EXPECT_EQ(textOf("n"), "5");
    press("F5");
    EXPECT_TRUE(eventually([this] { return std::stoi(textOf("n")) > 7; }));
}

TEST_F(PlaybackControls, AnErrorStopsAtItsMicrostepAndABrokenInvariantAtItsUpdate) {
    open(R"~("variables": [{"name": "n", "type": "int"}], "invariants": ["n < 3"], "states": [
        {"name": "A", "transitions": [{"on": "go", "to": "B"}]},
        {"name": "B", "entry": "n = 1 % n", "transitions": [{"to": "C"}]}, {"name": "C", "update": "n++"}])~");
    press("F5");
    click("go");
    EXPECT_THAT(highlightedStates(), ElementsAre("B"));
    EXPECT_TRUE(shows("division by zero"));
    press("F5");
    ASSERT_TRUE(eventually([this] { return shows("does not hold: "); }));
    EXPECT_EQ(textOf("n"), "3");
    click("Show the code");
    EXPECT_THAT(document().selection(), ElementsAre(Element(DeclarationRef{Section::Invariants, 0})));
}

TEST_F(PlaybackControls, AMachineWithAnErrorDoesNotRunAndShowsWhere) {
    open(R"~("states": [{"name": "A"}, {"name": "B", "entry": "nothing = 1"}])~");
    press("F5");
    EXPECT_EQ(playback().mode(), Playback::Mode::Stopped);
    EXPECT_THAT(document().selection(), ElementsAre(Element(state("B"))));
}

class RunPanels : public EditorFixture {};

TEST_F(RunPanels, AFinishedMachineIsNoLongerPlayingAndRunPlaysItAgain) {
    open(R"("states": [{"name": "A", "transitions": [{"on": "go", "to": "End"}]}, {"name": "End", "kind": "final"}])");
    press("F5");
    for (const char* again : {"Run", "Reset"}) {
        click("go");
        EXPECT_FALSE(playback().isPlaying());
        EXPECT_TRUE(shows("Finished"));
        clickToolbar(again);
        EXPECT_TRUE(playback().isPlaying());
        EXPECT_FALSE(playback().recording()->isOver());
    }
}

TEST_F(RunPanels, TheEventsThatTheMachineSendsItselfAreFoldedAway) {
    open(
        R"~("events": [{"name": "secret", "internal": true}, {"name": "both"}], "states": [{"name": "A", "transitions": [
        {"on": "go", "do": "raise('raised'); send('sent'); send('both')"}, {"on": ["raised", "sent", "secret", "both"], "do": "log(1)"}]}])~");
    press("F5");
    EXPECT_NO_THROW(widget("go"));
    EXPECT_NO_THROW(widget("both"));
    for (const char* own : {"raised", "sent", "secret"})
        EXPECT_THROW(widget(own), std::runtime_error) << own;
    click("Events that the machine sends itself");
    EXPECT_NO_THROW(widget("raised"));
}

TEST_F(RunPanels, RepeatedLinesOfTheLogAreCounted) {
    open(R"~("variables": [{"name": "n", "type": "int"}], "states": [{"name": "Weighing", "transitions": [
        {"if": "n < 40", "do": "n++; log('hm')", "to": "Weighing", "caption": "next"}]}])~");
    press("F5");
    EXPECT_THAT(rowsOf("Log"),
                testing::UnorderedElementsAre(testing::EndsWith("start"), testing::EndsWith("40 ×  hm"),
                                              testing::EndsWith("40 ×  Weighing → Weighing   ·   next")));
}

} // namespace stateyard::test
