#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QStatusBar>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Clipboard : public EditorFixture {
protected:
    Clipboard() {
        open(R"~("enums": {"Key": ["brass"], "Unused": ["x"]},
            "variables": [{"name": "hp", "type": "int"}, {"name": "spare", "type": "int"}],
            "events": [{"name": "use", "fields": [{"name": "key", "type": "Key"}]}], "functions": [{"name": "ring"}],
            "states": [
            {"name": "P", "view": {"x": 0, "y": 0, "w": 480, "h": 190}, "states": [
                {"name": "X", "id": "x", "view": {"x": 30, "y": 80, "w": 100, "h": 60},
                 "transitions": [{"on": "use", "if": "In('P/X') && hp > 0", "do": "ring()", "to": "Y"}]},
                {"name": "Y", "view": {"x": 350, "y": 80, "w": 100, "h": 60}}]},
            {"name": "Out", "view": {"x": 600, "y": 0, "w": 120, "h": 60}, "transitions": [{"on": "in", "if": "!In('Y')", "to": "X"}]}])~");
    }
};

TEST_F(Clipboard, PasteUndoPasteSaveAndReopenGivesOneIntactCopy) {
    click(title("P"));
    press("Ctrl+C");
    press("Escape");
    press("Ctrl+V");
    press("Ctrl+Z");
    press("Ctrl+V");
    press("Ctrl+S");
    press("Ctrl+W");
    openFile(file());
    EXPECT_THAT(statePaths(), ElementsAre("P", "P/X", "P/Y", "Out", "P 2", "P 2/X", "P 2/Y"));
    EXPECT_THAT(arrows(), ElementsAre("X -use [In('P/X') && hp > 0] / ring()-> Y", "Out -in [!In('P/Y')]-> P/X",
                                      "X -use [In('X') && hp > 0] / ring()-> Y"));
    EXPECT_THAT(machine()[transition("P 2/X")].targets, ElementsAre(StateRef(state("P 2/Y"))));
    EXPECT_FALSE(box("P 2").overlaps(box("P")));
    EXPECT_THAT(document().compilation().problems, IsEmpty());
}

TEST_F(Clipboard, PastingRightAfterCopyingAParentGivesASiblingNotAChild) {
    click(title("P"));
    press("Ctrl+C");
    press("Ctrl+V");
    press("Ctrl+V");
    EXPECT_EQ(machine()[rootState].children.size(), 4U);
}

TEST_F(Clipboard, ADuplicateKeepsItsArrowsToTheStatesLeftBehind) {
    click(title("Out"));
    asOneUndoStep([] { press("Ctrl+D"); });
    EXPECT_EQ(arrows().back(), "Out 2 -in [!In('Y')]-> X");
}

TEST_F(Clipboard, CutAndPasteMovesAStateToAnotherLevel) {
    click(title("Out"));
    press("Ctrl+X");
    click(title("P"));
    press("Ctrl+V");
    EXPECT_THAT(statePaths(), ElementsAre("P", "P/X", "P/Y", "P/Out"));
    EXPECT_EQ(arrows().back(), "Out -in [!In('Y')]-> X");
    EXPECT_TRUE(box("P").contains(box("Out")));
    EXPECT_FALSE(box("Out").overlaps(box("X")));
}

TEST_F(Clipboard, CutStatesComeBackWithTheirIncomingArrowsMentionsAndInitialMark) {
    const auto allArrows = ElementsAre("X -use [In('X') && hp > 0] / ring()-> Y", "Out -in [!In('Y')]-> X");
    click(title("X"));
    press("Ctrl+X");
    press("Ctrl+V");
    EXPECT_THAT(arrows(), allArrows);
    EXPECT_THAT(machine().startsOf(state("P")), ElementsAre(state("P/X")));

    click(title("Y"));
    press("Ctrl+X");
    click(title("Out"));
    press("Ctrl+V");
    EXPECT_THAT(statePaths(), ElementsAre("P", "P/X", "Out", "Y"));
    EXPECT_THAT(arrows(), allArrows);
    EXPECT_THAT(document().compilation().problems, IsEmpty());
}

TEST_F(Clipboard, CuttingAndPastingBackKeepsPlacesOrderAndIds) {
    // A reference comes back in its shortest spelling.
    const std::string before = QString::fromStdString(machineAsText()).replace("'P/X'", "'X'").toStdString();
    for (const char* name : {"X", "P"}) {
        click(title(name));
        press("Ctrl+X");
        press("Ctrl+V");
        EXPECT_EQ(machineAsText(), before) << name;
    }
}

TEST_F(Clipboard, ARegionOfATightDrawingGoesBackJustWhereItWas) {
    open(R"~("states": [{"name": "Both", "kind": "parallel", "view": {"x": 0, "y": 0, "w": 500, "h": 310}, "states": [
        {"name": "Top", "view": {"x": 20, "y": 50, "w": 460, "h": 110}, "states": [{"name": "A", "view": {"x": 110, "y": 35, "w": 80, "h": 60}}]},
        {"name": "Low", "view": {"x": 20, "y": 170, "w": 460, "h": 110}}]}])~");
    const std::string before = machineAsText();
    click(title("Top"));
    press("Ctrl+X");
    press("Ctrl+V");
    EXPECT_EQ(machineAsText(), before);
    EXPECT_EQ(statusMessage(), "");
}

TEST_F(Clipboard, AStateThatIsCutAndPastedElsewhereIsStillTheSameToASavedGame) {
    for (int time = 0; time < 2; ++time) {
        click(title("Out"));
        press("Ctrl+X");
        click(title("P"));
        press("Ctrl+V");
    }
    press("Ctrl+S");
    ASSERT_THAT(statePaths(), Contains("P/Out"));
    EXPECT_THAT(contentOf(file()), HasSubstr(R"("id": "Out")"));
}

TEST_F(Clipboard, CuttingAStateLeavesASelectedTransitionThatItCannotCarry) {
    click(title("Out"));
    click(label(transition("X")), Qt::ShiftModifier);
    press("Ctrl+X");
    EXPECT_THAT(arrows(), ElementsAre(HasSubstr("X -use")));
}

TEST_F(Clipboard, EachDuplicatedTransitionStaysWithItsOwnSource) {
    click(label(transition("X")));
    click(label(transition("Out")), Qt::ShiftModifier);
    asOneUndoStep([] { press("Ctrl+D"); });
    EXPECT_THAT(arrows(),
                ElementsAre(HasSubstr("X -use"), HasSubstr("X -use"), HasSubstr("Out -in"), HasSubstr("Out -in")));
}

TEST_F(Clipboard, AnotherFileGetsJustTheDeclarationsThatTheCopyNeeds) {
    click(title("P"));
    press("Ctrl+C");
    press("Ctrl+N");
    asOneUndoStep([] { press("Ctrl+V"); });
    EXPECT_THAT(document().compilation().problems, IsEmpty());
    EXPECT_THAT(rowsOf("Declarations"), testing::IsSupersetOf({"hp: int", "Key: brass", "use(key: Key)", "ring()"}));
    EXPECT_EQ(machine().declarations.variables.size() + machine().declarations.enums.size(), 2U);
}

TEST_F(Clipboard, ANamesakeOfAnotherTypeIsLeftAloneAndTheCopyGetsItsOwn) {
    click(title("P"));
    press("Ctrl+C");
    open(R"~("variables": [{"name": "hp", "type": "bool"}], "states": [{"name": "Other"}])~");
    press("Ctrl+V");
    EXPECT_THAT(arrows(), ElementsAre("X -use [In('P/X') && hp2 > 0] / ring()-> Y"));
    EXPECT_THAT(document().compilation().problems, IsEmpty());
}

TEST_F(Clipboard, InAnotherFileAnArrowToAStateLeftBehindIsAnErrorRatherThanFindingANamesake) {
    click(title("Out"));
    press("Ctrl+C");
    open(R"~("states": [{"name": "X"}, {"name": "Y"}])~");
    press("Ctrl+V");
    EXPECT_THAT(rowsOf("Problems"), Contains(HasSubstr("unknown state '/P/X'")));
    EXPECT_THAT(rowsOf("Problems"), Contains(HasSubstr("unknown state '/P/Y'")));
}

TEST_F(Clipboard, ATransitionIsPastedOntoTheSelectedState) {
    click(label(transition("Out")));
    press("Ctrl+C");
    click(title("Y"));
    press("Ctrl+V");
    EXPECT_THAT(arrows(), Contains("Y -in [!In('Y')]-> X"));
}

TEST_F(Clipboard, TheTextOfAnyMachineFileCanBePastedAndOtherTextIsRefused) {
    QGuiApplication::clipboard()->setText("a shopping list");
    press("Ctrl+V");
    EXPECT_EQ(window.statusBar()->currentMessage(), "There are no states on the clipboard.");
    QGuiApplication::clipboard()->setText(QString::fromStdString(machineText(R"("states": [{"name": "Typed"}])")));
    press("Ctrl+V");
    EXPECT_EQ(statePaths().back(), "Typed");
}

} // namespace stateyard::test
