#include "tests/editor/support/designer.h"

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Playing : public Designer {
protected:
    Playing() {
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
        return eventually([&] { return playback().travelling().empty() && litStates() == std::vector{path}; });
    }
};

TEST_F(Playing, RunLightsTheActiveStatesAndStopPutsThemOut) {
    EXPECT_THAT(litStates(), IsEmpty());
    press("F5");
    EXPECT_THAT(litStates(), ElementsAre("A"));
    click("go");
    EXPECT_TRUE(comesToShow("C"));
    clickToolbar("Stop");
    EXPECT_THAT(litStates(), IsEmpty());
}

TEST_F(Playing, AMarkerTravelsAlongTheTransitionTaken) {
    std::vector<QPointF> seen;
    const QObject watcher;
    QObject::connect(&playback(), &Playback::advanced, &watcher,
                     [&] { std::ranges::copy(view().overlay().markers, std::back_inserter(seen)); });
    clickToolbar("Step");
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

TEST_F(Playing, StepShowsOneTransitionAtATimeAndThenGoesToTheNextTimer) {
    press("F10");
    click("go");
    ASSERT_TRUE(comesToShow("B"));
    press("F10");
    ASSERT_TRUE(comesToShow("C"));
    press("F10");
    ASSERT_TRUE(comesToShow("A"));
    EXPECT_EQ(playback().elapsed(), std::chrono::hours(1));
    EXPECT_THAT(rowsOf("Log").back(), testing::StartsWith("3600.00 s"));
}

TEST_F(Playing, TimersFireByThemselvesWhileRunning) {
    open(R"~("states": [{"name": "A", "transitions": [{"after": "50ms", "to": "B"}]}, {"name": "B"}])~");
    press("F5");
    EXPECT_TRUE(comesToShow("B"));
}

TEST_F(Playing, AnEventCarriesItsFieldsAndResetStartsAfresh) {
    press("F5");
    fill("damage", "4");
    click("hit");
    EXPECT_TRUE(eventually([this] { return textOf("hits") == "4"; }));
    clickToolbar("Reset");
    EXPECT_EQ(textOf("hits"), "0");
    EXPECT_THAT(rowsOf("Log"), ElementsAre(HasSubstr("start")));
}

TEST_F(Playing, AVariableThatKeepsChangingCanBeTypedOver) {
    open(R"~("variables": [{"name": "t", "type": "float"}], "states": [{"name": "A", "update": "t += dt"}])~");
    press("F5");
    click("t");
    press("Ctrl+A");
    const auto then = playback().elapsed();
    ASSERT_TRUE(eventually([&] { return playback().elapsed() > then; }));
    type("100\n");
    EXPECT_THAT(rowsOf("Log"), Contains(testing::EndsWith("set t=100")));
}

TEST_F(Playing, TheDesignerAnswersForTheGame) {
    press("F5");
    click("look");
    EXPECT_THAT(rowsOf("Log"), Contains(HasSubstr("ignored")));
    choose("canSee", "true");
    click("look");
    EXPECT_TRUE(comesToShow("C"));
}

TEST_F(Playing, ARunTimeErrorPausesAndItsLineLeadsToTheCode) {
    press("F5");
    fill("damage", "10");
    click("hit");
    EXPECT_EQ(playback().mode(), Playback::Mode::Paused);
    EXPECT_EQ(textOf("hits"), "0");
    clickRow("Log", "column");
    EXPECT_THAT(document().selection(), ElementsAre(Element(transition("A", 2))));
}

TEST_F(Playing, MovingAStateKeepsTheRunButChangingTheMeaningEndsIt) {
    press("F5");
    drag(title("B"), title("B") + Point{0, 40});
    EXPECT_THAT(litStates(), ElementsAre("A"));
    press("Del");
    EXPECT_EQ(playback().mode(), Playback::Mode::Stopped);
    EXPECT_THAT(litStates(), IsEmpty());
}

TEST_F(Playing, AMachineWithAnErrorDoesNotRunAndShowsWhere) {
    open(R"~("states": [{"name": "A"}, {"name": "B", "entry": "nothing = 1"}])~");
    press("F5");
    EXPECT_EQ(playback().mode(), Playback::Mode::Stopped);
    EXPECT_THAT(document().selection(), ElementsAre(Element(state("B"))));
}

} // namespace stateyard::test
