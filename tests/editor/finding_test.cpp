// Getting about a machine: the outline, find, the keyboard, the minimap; and renaming what is found.
#include "tests/editor/support/editor_fixture.h"

#include <QApplication>
#include <QWheelEvent>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class Searching : public EditorFixture {
protected:
    Searching() {
        open(R"~("variables": [{"name": "hp", "type": "int"}], "functions": [{"name": "ring"}], "states": [
            {"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "go", "if": "hp > 0", "to": "B"}]},
            {"name": "B", "view": {"x": 400, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "go", "do": "ring(); raise('go')", "to": "X"}]},
            {"name": "P", "view": {"x": 0, "y": 200, "w": 500, "h": 180}, "states": [
                {"name": "X", "view": {"x": 30, "y": 80, "w": 120, "h": 60}},
                {"name": "Y", "view": {"x": 330, "y": 80, "w": 120, "h": 70}, "entry": "hp = 77"}]}])~");
    }
};

TEST_F(Searching, TheOutlineSelectsRenamesAndDeletes) {
    clickRow("Outline", "Y");
    EXPECT_THAT(document().selectedStates(), ElementsAre(state("Y")));
    press("F2");
    type("Why\n");
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("A", "B", "P", "X", "Why"));
    press("Del");
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("A", "B", "P", "X"));
    EXPECT_THAT(statePaths(), ElementsAre("A", "B", "P", "P/X"));
}

TEST_F(Searching, DraggingInTheOutlineReordersAndNests) {
    asOneUndoStep([this] { dragRow("Y", "X", 0); });
    EXPECT_THAT(statePaths(), ElementsAre("A", "B", "P", "P/Y", "P/X"));
    EXPECT_THAT(machine().startsOf(state("P")), ElementsAre(state("X")));
    asOneUndoStep([this] { dragRow("B", "P", 0.5); });
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("A", "P", "Y", "X", "B"));
    EXPECT_TRUE(box("P").contains(box("B")));
    dragRow("P", "X", 0.5);
    EXPECT_THAT(statePaths(), ElementsAre("A", "P", "P/Y", "P/X", "P/B"));
}

TEST_F(Searching, UndoingAReparentRestoresTheOrderOfSiblings) {
    drag(title("A"), {250, 300});
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("B", "P", "X", "Y", "A"));
    press("Ctrl+Z");
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("A", "B", "P", "X", "Y"));
}

TEST_F(Searching, UndoingANewGuardKeepsItsTransition) {
    drag(rightEdge("X"), title("Y"));
    type("next\n");
    press("Return");
    type("next [hp > 5]\n");
    press("Ctrl+Z");
    EXPECT_THAT(arrows(), Contains("X -next-> Y"));
}

TEST_F(Searching, FindGoesToCodeEvenInsideACollapsedState) {
    click(title("P"));
    type("x");
    press("Ctrl+F");
    type("77");
    EXPECT_THAT(rowsOf("Choices"), ElementsAre("hp = 77"));
    press("Return");
    EXPECT_EQ(document().top(), state("P"));
    EXPECT_TRUE(view().visibleArea().contains(box("Y")));
    EXPECT_TRUE(widget("On entry").hasFocus());
}

TEST_F(Searching, CtrlAndTheArrowKeysWalkOverStatesAndLabels) {
    click(title("A"));
    press("Ctrl+Right");
    EXPECT_THAT(document().selection(), ElementsAre(Element(transition("A"))));
    press("Ctrl+Right");
    EXPECT_THAT(document().selection(), ElementsAre(Element(state("B"))));
}

TEST_F(Searching, AVariableAFunctionAndAnUndeclaredEventAreRenamedEverywhere) {
    clickRow("Declarations", "hp");
    asOneUndoStep([this] { fill("Name", "health"); });
    clickRow("Declarations", "ring");
    fill("Name", "chime");
    click(label(transition("A")));
    press("Shift+F2");
    type("advance\n");
    EXPECT_THAT(arrows(), ElementsAre("A -advance [health > 0]-> B", "B -advance / chime(); raise('advance')-> X"));
    EXPECT_EQ(machine()[state("Y")].entry, "health = 77");
    EXPECT_THAT(document().compilation().problems, IsEmpty());
}

TEST_F(EditorFixture, RenamingADeclaredEventDoesNotMergeItWithAnotherInUse) {
    open(R"~("events": [{"name": "hit"}], "states": [{"name": "A", "transitions": [{"on": "hit"}, {"on": "see"}]}])~");
    clickRow("Declarations", "hit");
    fill("Name", "see");
    EXPECT_TRUE(shows("Both events are in use"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(Searching, KeysWithoutCtrlDoNothingToTheCanvasFromAPanel) {
    click(title("A"));
    click("Name");
    type("\t\t");
    ASSERT_TRUE(widget("Kind").hasFocus());
    press("Backspace");
    press("Del");
    type("s");
    EXPECT_FALSE(document().isModified());
}

TEST_F(Searching, TheWheelZoomsAboutThePointerAndTheMinimapThenScrolls) {
    EXPECT_FALSE(view().minimap().isVisible());
    const QPoint pointer = view().mapFromScene(400, 60);
    for (int notch = 0; notch < 5; ++notch) {
        QWheelEvent turn(pointer, view().viewport()->mapToGlobal(pointer), {}, {0, 120}, {}, Qt::ControlModifier,
                         Qt::NoScrollPhase, false);
        QApplication::sendEvent(view().viewport(), &turn);
    }
    EXPECT_GT(view().zoom(), 2);
    EXPECT_LE(distanceBetween(view().toCanvas(pointer), {400, 60}), 3);
    click("Minimap");
    EXPECT_LE(distanceBetween(view().visibleArea().centre(), document().diagram().bounds().centre()), 15);
}

TEST_F(Searching, ScrollingShowsTheSamePictureAsDrawingAfresh) {
    view().viewport()->grab();
    press("Down");
    press("Right");
    const QImage scrolled = view().viewport()->grab().toImage();
    click(title("A"));
    press("Escape");
    EXPECT_TRUE(scrolled == view().viewport()->grab().toImage());
}

TEST_F(EditorFixture, RenamingAndReorderingEnumValuesKeepsWhatTheMachineDoes) {
    open(R"~("enums": {"Mood": ["calm", "angry"]},
        "variables": [{"name": "now", "type": "Mood"}, {"name": "next", "type": "Mood", "initial": "angry"}],
        "states": [{"name": "A", "entry": "if (now == 'calm') { now = 'angry'; log('angry') }"}])~");
    clickRow("Declarations", "Mood: calm");
    asOneUndoStep([this] { fill("Values, with commas between", "calm, ang"); });
    fill("Values, with commas between", "furious, quiet, ang");
    fill("Values, with commas between", "quiet, furious, cross");
    EXPECT_EQ(machine()[state("A")].entry, "if (now == 'furious') { now = 'cross'; log('angry') }");
    EXPECT_EQ(machine().declarations.variables[0].initial, Literal("furious"));
    EXPECT_EQ(machine().declarations.variables[1].initial, Literal("cross"));
    EXPECT_THAT(document().compilation().problems, IsEmpty());
    fill("Values, with commas between", "quiet, cross, cross");
    EXPECT_TRUE(shows("'cross' is listed twice"));
}

} // namespace stateyard::test
