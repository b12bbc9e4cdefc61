// Reconnecting, shaping, aligning, grouping, collapsing and automatic layout.
#include "app/cli/command_line.h"
#include "core/format/machine_file.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/diagram_defects.h"
#include "tests/support/generated.h"

#include <QProgressBar>
#include <QStatusBar>

#include <sstream>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Arranging : public EditorFixture {
protected:
    Arranging() {
        open(R"~("states": [
            {"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [
                {"on": "go", "if": "true", "do": "log(1)", "to": "B", "note": "Kept", "x-own": 1}, {"on": "go", "to": "P"}]},
            {"name": "B", "view": {"x": 400, "y": 0, "w": 140, "h": 60}},
            {"name": "C", "view": {"x": 633, "y": 137, "w": 100, "h": 80}},
            {"name": "P", "view": {"x": 0, "y": 260, "w": 520, "h": 180}, "transitions": [{"on": "quit", "to": "C"}], "states": [
                {"name": "X", "view": {"x": 30, "y": 80, "w": 120, "h": 60}, "transitions": [{"on": "on", "to": "Y"}]},
                {"name": "Y", "view": {"x": 330, "y": 80, "w": 120, "h": 60}, "transitions": [{"on": "up", "to": "B"}]}]}])~");
    }

    void select(std::initializer_list<const char*> names) {
        press("Escape");
        for (const char* name : names)
            click(title(name), Qt::ShiftModifier);
    }

    QString firstRunOf(TransitionHandle handle) const {
        return document().textLayout().labelBlock(handle).runs[0].text;
    }
};

TEST_F(Arranging, EitherEndIsReconnectedWithEverythingElseKept) {
    const TransitionHandle go = transition("A");
    Transition expected = machine()[go];
    click(label(go));
    asOneUndoStep([&] { drag(route(go).paths[0].back(), title("C")); });
    asOneUndoStep([&] { drag(route(go).paths[0].front(), title("X")); });
    expected.source = state("X");
    expected.targets = {state("C")};
    EXPECT_EQ(machine()[go], expected);
}

TEST_F(Arranging, AnEndDroppedOnNothingStaysWhereItWas) {
    click(label(transition("A")));
    drag(route(transition("A")).paths[0].back(), {650, 0});
    EXPECT_FALSE(document().isModified());
}

TEST_F(Arranging, ABendIsMadeByDraggingStaysPutAndGoesOnADoubleClick) {
    const TransitionHandle go = transition("A");
    asOneUndoStep([&] { drag(route(go).paths[0].back() - Point{40, 0}, {300, -50}); });
    drag(title("B"), title("B") + Point{60, 40});
    EXPECT_EQ(nearestOn(route(go).paths[0], {300, -50}).point, (Point{300, -50}));
    EXPECT_THAT(machineAsText(), HasSubstr(R"("view": {"bends": [[300, -50]]})"));
    click(label(go));
    doubleClick({300, -50});
    EXPECT_THAT(machine()[go].bends, IsEmpty());
}

TEST_F(Arranging, CompetingTransitionsShowTheirPriorityAndAKeyChangesIt) {
    const TransitionHandle first = transition("A", 0);
    const TransitionHandle second = transition("A", 1);
    EXPECT_EQ(firstRunOf(first) + firstRunOf(second) + firstRunOf(transition("X")), "12on");
    click(label(second));
    asOneUndoStep([] { press("["); });
    EXPECT_EQ(firstRunOf(first) + firstRunOf(second), "21");
    click("Lower priority");
    EXPECT_EQ(firstRunOf(first) + firstRunOf(second), "12");
}

TEST_F(Arranging, ADraggedStateSnapsToAnotherAndAGuideShowsWhich) {
    pressAndMove(title("B"), title("B") + Point{0, 144});
    EXPECT_THAT(view().overlay().guides, ElementsAre(Box{400, 177, 333, 0}));
    release(title("B"));
    EXPECT_THAT(view().overlay().guides, IsEmpty());
}

TEST_F(Arranging, StatesAreAlignedAndDistributed) {
    select({"A", "B", "C"});
    asOneUndoStep([] { command("align bottom"); });
    EXPECT_EQ(box("A").bottom(), 217);
    EXPECT_EQ(box("B").bottom(), 217);
    click("Distribute across");
    EXPECT_NEAR(box("B").x - box("A").right(), box("C").x - box("B").right(), 1);
}

TEST_F(Arranging, GroupingKeepsPlacesArrowsAndTheInitialState) {
    const auto arrowsBefore = arrows();
    select({"B", "A"});
    asOneUndoStep([] {
        press("Ctrl+G");
        type("Both\n");
    });
    EXPECT_THAT(statePaths(), ElementsAre("Both", "Both/A", "Both/B", "C", "P", "P/X", "P/Y"));
    EXPECT_EQ(arrows(), arrowsBefore);
    EXPECT_EQ(box("A"), (Box{0, 0, 140, 60}));
    EXPECT_THAT(machine().startsOf(state("Both")), ElementsAre(state("A")));
}

TEST_F(Arranging, UngroupingHandsTheParentsArrowsToItsChildrenAndSaysSo) {
    click(title("P"));
    fill("Note", "Not lost");
    asOneUndoStep([] { press("Ctrl+Shift+G"); });
    EXPECT_EQ(machine()[state("X")].note, "Not lost");
    EXPECT_THAT(arrows(), ElementsAre("A -go [true] / log(1)-> B", "A -go-> X", "X -on-> Y", "X -quit-> C", "Y -up-> B",
                                      "Y -quit-> C"));
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), HasSubstr("now lead to its initial state"));
}

TEST_F(Arranging, AParentWithCodeIsNotUngrouped) {
    click(title("P"));
    fill("On entry", "log(2)");
    const std::string before = machineAsText();
    press("Ctrl+Shift+G");
    EXPECT_EQ(machineAsText(), before);
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), HasSubstr("would be lost"));
}

TEST_F(Arranging, StatesBesideAShallowHistoryAreNotGrouped) {
    click(title("X"));
    type("h\n");
    const std::string before = machineAsText();
    select({"X", "Y"});
    press("Ctrl+G");
    EXPECT_EQ(machineAsText(), before);
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), HasSubstr("deep history"));
}

TEST_F(Arranging, AwkwardNamesSurviveGroupingAndShowAsTyped) {
    for (const auto& [old, name] : {std::pair("A", "B B"), {"B", "<b>x</b>"}}) {
        doubleClick(title(old));
        type(QString(name) + "\n");
    }
    select({"B B", "<b>x<∕b>"});
    press("Ctrl+G");
    type("a&b\n");
    press("Ctrl+S");
    press("Ctrl+W");
    openFile(file());
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("a&b", "B B", "<b>x<∕b>", "C", "P", "X", "Y"));
    EXPECT_EQ(document().textLayout().headingBlock(state("<b>x<∕b>"), 140).runs[0].text, "<b>x<∕b>");
    EXPECT_EQ(arrows()[0], "B B -go [true] / log(1)-> <b>x<∕b>");
}

TEST_F(Arranging, AColourIsSavedWithTheStateAndShowsOnTheCanvas) {
    const auto fillOfB = [this] {
        return view().viewport()->grab().toImage().pixelColor(view().toViewport(box("B")).topLeft() + QPoint(12, 30));
    };
    const QColor plain = fillOfB();
    click(title("B"));
    asOneUndoStep([this] { click("Red"); });
    EXPECT_THAT(machineAsText(), HasSubstr(R"("h": 60, "color": "#e5484d"})"));
    EXPECT_LT(fillOfB().blue(), plain.blue() - 20);
}

TEST_F(Arranging, AParentCollapsesByItsButtonAndExpandsAsItWas) {
    const std::string before = machineAsText();
    asOneUndoStep([this] { click(document().diagram().frames()[state("P")].foldButton().centre()); });
    EXPECT_EQ(box("P").size(), (Size{140, 60}));
    EXPECT_FALSE(document().boxOf(state("X")));
    EXPECT_EQ(route(transition("Y")).needs.source(), state("P"));
    click(document().diagram().frames()[state("P")].foldButton().centre());
    EXPECT_EQ(machineAsText(), before);
}

TEST_F(Arranging, ResizingAStateFromInsideLeavesItsHiddenSiblingsAlone) {
    click(title("P"));
    type("x");
    doubleClick(box("P").centre() + Point{0, 18});
    ASSERT_EQ(document().top(), state("P"));
    const std::vector<std::string> before = statePaths();
    for (int step = 0; step < 5; ++step)
        press("Ctrl+-");
    click(title("P"));
    drag({box("P").right(), box("P").y}, {700, -40});
    ASSERT_LT(box("P").y, 0);
    EXPECT_EQ(statePaths(), before);
}

TEST_F(Arranging, DrillingInShowsOneStateWhereEditingGoesOnAndTheBreadcrumbLeadsOut) {
    click(title("P"));
    type("x");
    doubleClick(box("P").centre() + Point{0, 18});
    ASSERT_EQ(document().top(), state("P"));
    EXPECT_FALSE(document().boxOf(state("A")));
    doubleClick({250, 500});
    type("Z\n");
    click("Test");
    EXPECT_EQ(document().top(), rootState);
    EXPECT_THAT(statePaths(), ElementsAre("A", "B", "C", "P", "P/X", "P/Y", "P/Z"));
    press("Ctrl+Z");
    EXPECT_EQ(defectsIn(machine(), document().diagram()), DiagramDefects{});
}

TEST_F(Arranging, UndoGivesBackTheVeryArrowsThatWereThere) {
    const route::SavedRoutes before = document().diagram().everything();
    drag(title("C"), {250, 10});
    drag(title("Y"), title("Y") + Point{-80, 10});
    press("Ctrl+Z");
    press("Ctrl+Z");
    EXPECT_TRUE(document().diagram().everything().routes == before.routes);
}

TEST_F(Arranging, LayingOutAllIsOneUndoStepAndTheCommandLineDoesTheSame) {
    asOneUndoStep([this] { layOut(); });
    EXPECT_EQ(defectsIn(machine(), document().diagram()), DiagramDefects{});
    const std::string input = file().toStdString();
    const std::string output = file("out.machine.json").toStdString();
    std::stringstream printed;
    ASSERT_EQ(cli::runCommandLine(std::array{"stateyard", "layout", input.c_str(), "-o", output.c_str()},
                                  {printed, printed, printed}),
              0);
    EXPECT_EQ(contentOf(file("out.machine.json")), machineAsText());
}

TEST_F(Arranging, LayingOutTheSelectionLeavesTheRestAlone) {
    click(title("P"));
    asOneUndoStep([this] { layOut("Ctrl+Shift+L"); });
    EXPECT_EQ(box("P").corner(), (Point{0, 260}));
    EXPECT_EQ(box("C"), (Box{633, 137, 100, 80}));
}

TEST_F(EditorFixture, ALongLayoutShowsProgressWhileTheWindowWorksAndCanBeCancelled) {
    storage::writeFileAtomically(file(), format::writeMachine(generatedMachine(3000)));
    openFile(file());
    const std::string before = machineAsText();
    press("Ctrl+L");
    ASSERT_TRUE(eventually(
        [this] { return shows("Laying out") && dynamic_cast<QProgressBar&>(widget("Progress")).value() > 0; }));
    click("Cancel");
    EXPECT_FALSE(window.tab()->layout.isRunning());
    EXPECT_EQ(machineAsText(), before);
}

} // namespace stateyard::test
