// Labels and code as they are typed, and building a machine without the mouse.
#include "tests/editor/support/editor_fixture.h"

#include <QPlainTextEdit>
#include <QTextBlock>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class Typing : public EditorFixture {
protected:
    Typing() {
        open(R"~("variables": [{"name": "health", "type": "int"}],
            "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}], "states": [
            {"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "go", "to": "B"}]},
            {"name": "B", "view": {"x": 400, "y": 0, "w": 140, "h": 60}},
            {"name": "Pick", "kind": "choice", "view": {"x": 200, "y": 240, "w": 120, "h": 40}}])~");
        doubleClick(label(transition("A")));
    }

    QPlainTextEdit& typingBox() const { return dynamic_cast<QPlainTextEdit&>(widget("Typing")); }
};

TEST_F(Typing, TabCompletesEventsVariablesAndFields) {
    type("h");
    EXPECT_THAT(rowsOf("Suggestions"), ElementsAre("hit"));
    type("\t [he\t > ev\t\t]\n");
    EXPECT_THAT(arrows(), ElementsAre("A -hit [health > event.damage]-> B"));
}

TEST_F(Typing, EnterTakesWhatWasTypedUnlessAChoiceWasPicked) {
    type("hi\n");
    EXPECT_THAT(arrows(), ElementsAre("A -hi-> B"));
    press("Return");
    type("h");
    press("Down");
    type("\n\n");
    EXPECT_THAT(arrows(), ElementsAre("A -hit-> B"));
}

TEST_F(Typing, AChoiceCanBeClicked) {
    type("go / hea");
    clickRow("Suggestions", "health");
    type("++\n");
    EXPECT_THAT(arrows(), ElementsAre("A -go / health++-> B"));
}

TEST_F(Typing, AMistakeIsUnderlinedAndExplainedBeforeTheLabelIsFinished) {
    type("go [1 < helth");
    EXPECT_TRUE(shows("did you mean 'health'?"));
    ASSERT_EQ(typingBox().extraSelections().size(), 1);
    EXPECT_EQ(typingBox().extraSelections()[0].cursor.selectedText(), "helth");
    EXPECT_FALSE(document().isModified());
}

TEST_F(Typing, TheGuardAndTheActionHaveColoursOfTheirOwn) {
    type("go [health] / health");
    QList<QColor> colours;
    for (const auto& range : typingBox().document()->firstBlock().layout()->formats())
        colours.push_back(range.format.foreground().color());
    EXPECT_TRUE(colours.contains(style::Theme::current().guard));
    EXPECT_TRUE(colours.contains(style::Theme::current().action));
}

TEST_F(Typing, UnknownNamesOfferToDeclareThemselvesInTheSameUndoStep) {
    asOneUndoStep([this] {
        type("go [hp > 1] / shout('ow')");
        click("Declare hp as an int");
        press("Alt+Return");
        press("Return");
    });
    EXPECT_THAT(document().compilation().problems, IsEmpty());
    EXPECT_THAT(rowsOf("Declarations"), Contains("hp: int"));
    EXPECT_THAT(rowsOf("Declarations"), Contains("shout(value: string)"));
}

TEST_F(Typing, TheInspectorCompletesAndDeclaresToo) {
    press("Escape");
    click("Guard");
    type("armed && hea\t > 0");
    click("Declare armed as a bool");
    EXPECT_EQ(machine()[transition("A")].guard, "armed && health > 0");
    EXPECT_THAT(document().compilation().problems, IsEmpty());
}

TEST_F(Typing, ARefusedLabelIsNeitherSavedOverNorClosedAway) {
    type("go [health > 1\n");
    const std::string onDisk = contentOf(file());
    press("Ctrl+S");
    EXPECT_EQ(contentOf(file()), onDisk);
    doubleClick({600, 300});
    willAnswer(QMessageBox::Cancel);
    press("Ctrl+W");
    EXPECT_EQ(textOf("Typing"), "go [health > 1");
}

TEST_F(Typing, AGuardedBranchGoesAheadOfTheElseThatWasDrawnFirst) {
    press("Escape");
    drag(rightEdge("Pick"), title("A"));
    type("else\n");
    drag(rightEdge("Pick"), title("B"));
    type("[health > 0]\n");
    EXPECT_THAT(arrows(), ElementsAre("A -go-> B", "Pick -[health > 0]-> B", "Pick --> A"));
    EXPECT_THAT(document().compilation().problems, IsEmpty());
}

TEST_F(Typing, ATransitionWithoutATargetGoesIfItGetsNoLabel) {
    press("Escape");
    click(title("B"));
    for (const char* key : {"Escape", "Return"}) {
        type("T");
        press(key);
        EXPECT_THAT(arrows(), ElementsAre("A -go-> B")) << key;
    }
}

TEST_F(EditorFixture, ATargetsNameThatFitsTwoStatesIsAskedAbout) {
    open(
        R"~("states": [{"name": "Go"}, {"name": "P", "states": [{"name": "Idle"}]}, {"name": "Q", "states": [{"name": "Idle"}]}])~");
    clickRow("Outline", "Go");
    press("F6");
    type("tIdle\n");
    EXPECT_TRUE(shows("'P/Idle' or 'Q/Idle'"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(EditorFixture, OneDragMakesANamedConnectedGuardedAndNestedState) {
    open(R"~("states": [{"name": "P", "view": {"x": 0, "y": 0, "w": 600, "h": 240}, "states": [
        {"name": "Old", "view": {"x": 30, "y": 90, "w": 140, "h": 60}}]}])~");
    drag(rightEdge("Old"), {480, 120});
    type("New\ngo [In('Old')]\n");
    EXPECT_THAT(statePaths(), ElementsAre("P", "P/Old", "P/New"));
    EXPECT_THAT(arrows(), ElementsAre("Old -go [In('Old')]-> New"));
}

TEST_F(EditorFixture, AWholeMachineIsBuiltSavedAndRunWithTheKeyboardAlone) {
    press("Ctrl+N");
    type("sAlive\ncPatrol\n");
    type("tChase\nsee [ammo > 0]");
    press("Alt+Return");
    type("\ntPatrol\nafter 3s\n");
    type("uTheal / ammo = 6\n");
    press("Escape");
    type("fDead\n");
    press("Ctrl+F");
    type("alive\n");
    type("tDe\t\nkilled\n");
    type("nGone for good");
    press("F6");
    command("lay out all");
    ASSERT_TRUE(eventually([this] { return !window.tab()->layout.isRunning(); }));
    willChooseFile(file("guard.v2"));
    press("Ctrl+S");
    press("F5");

    EXPECT_THAT(statePaths(), ElementsAre("Alive", "Alive/Patrol", "Alive/Chase", "Dead"));
    EXPECT_THAT(arrows(), ElementsAre("Alive -heal / ammo = 6-> ", "Alive -killed-> Dead",
                                      "Patrol -see [ammo > 0]-> Chase", "Chase -after 3s-> Patrol"));
    EXPECT_EQ(machine()[state("Dead")].note, "Gone for good");
    EXPECT_EQ(contentOf(file("guard.v2.machine.json")), machineAsText());
    EXPECT_THAT(highlightedStates(), ElementsAre("Alive", "Alive/Patrol"));
}

} // namespace stateyard::test
