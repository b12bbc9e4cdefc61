#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"

#include <QAbstractButton>
#include <QScrollBar>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Inspecting : public EditorFixture {
protected:
    Inspecting() {
        open(R"~("variables": [{"name": "health", "type": "int"}], "states": [
            {"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60},
             "transitions": [{"on": "go", "to": "B"}, {"on": "jump", "to": "C"}]},
            {"name": "B", "view": {"x": 400, "y": 0, "w": 140, "h": 60}},
            {"name": "C", "view": {"x": 0, "y": 260, "w": 140, "h": 60}}])~");
    }
};

TEST_F(Inspecting, EveryPropertyOfAStateCanBeSet) {
    click(title("B"));
    fill("Name", "Busy");
    fill("Note", "Hard at work");
    fill("On entry", "health = 1\nhealth++");
    fill("On each update", "health += 2");
    fill("On exit", "health = 0");
    fill("X", "420");
    fill("Width", "250");
    fill("Id for saved games", "busy");
    choose("Kind", "Final");
    const State& busy = machine()[state("Busy")];
    EXPECT_EQ(busy.note, "Hard at work");
    EXPECT_EQ(busy.entry, "health = 1\nhealth++");
    EXPECT_EQ(busy.update, "health += 2");
    EXPECT_EQ(busy.exit, "health = 0");
    EXPECT_EQ(busy.view->x, 420);
    EXPECT_EQ(busy.view->w, 250);
    EXPECT_EQ(busy.id, "busy");
    EXPECT_EQ(busy.kind, StateKind::Final);
}

TEST_F(Inspecting, EveryPropertyOfATransitionCanBeSet) {
    click(label(transition("A")));
    fill("Event", "hit, burn");
    fill("Guard", "health > 0");
    fill("Action", "health -= 1");
    fill("To", "A");
    fill("From", "B");
    fill("Note", "Hurts");
    click("Internal: stay in the source state");
    EXPECT_THAT(arrows(), ElementsAre("A -jump-> C", "B -hit, burn [health > 0] / health -= 1-> A"));
    EXPECT_TRUE(machine()[transition("B")].internal);
    EXPECT_EQ(machine()[transition("B")].note, "Hurts");
    choose("Trigger", "Repeatedly, on a timer");
    fill("Time", "250ms");
    EXPECT_EQ(machine()[transition("B")].trigger, Trigger(Timer{"250ms", true}));
}

TEST_F(Inspecting, AShortFormStaysTogetherAtTheTop) {
    click(label(transition("A")));
    const int top = widget("From").y();
    window.resize(window.width(), window.height() + 400);
    click(label(transition("A")));
    EXPECT_EQ(widget("From").y(), top);
}

TEST_F(Inspecting, ANoteOfSeveralLongParagraphsShowsWhole) {
    const std::string paragraph = repeated("many words ", 7);
    open(R"("note": ")" + paragraph + "\\n" + paragraph + R"(", "states": [{"name": "A"}])");
    auto& note = dynamic_cast<QPlainTextEdit&>(widget("Note"));
    QTextCursor end(note.document());
    end.movePosition(QTextCursor::End);
    EXPECT_LT(note.cursorRect(end).bottom(), note.viewport()->height());
}

TEST_F(Inspecting, WithNothingSelectedItEditsTheMachine) {
    fill("Name", "Guard dog");
    fill("Initial state", "C");
    fill("Delayed events", "99");
    EXPECT_EQ(machine().name(), "Guard dog");
    EXPECT_THAT(machine().startsOf(rootState), ElementsAre(state("C")));
    EXPECT_EQ(machine().declarations.capacities.delayed, 99);
}

TEST_F(Inspecting, TheKeystrokesInOneFieldAreOneUndoStep) {
    click(label(transition("A")));
    click("Guard");
    type("health > 10");
    press("Ctrl+Z");
    EXPECT_THAT(arrows(), ElementsAre("A -go-> B", "A -jump-> C"));
    EXPECT_EQ(textOf("Guard"), "");
    press("Ctrl+Y");
    EXPECT_EQ(textOf("Guard"), "health > 10");
}

TEST_F(Inspecting, ClickingTheCanvasKeepsAHalfTypedName) {
    click(title("B"));
    click("Name");
    type("2");
    click(title("C"));
    EXPECT_THAT(statePaths(), ElementsAre("A", "B2", "C"));
}

TEST_F(Inspecting, ANumberThatIsNoneIsRefusedWithTheReason) {
    click(title("B"));
    fill("Width", "wide");
    EXPECT_TRUE(shows("Type a whole number"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(Inspecting, ArrowsChangeThePriorityOfTransitions) {
    click(title("A"));
    click("Later");
    EXPECT_THAT(arrows(), ElementsAre("A -jump-> C", "A -go-> B"));
}

TEST_F(Inspecting, AVariableIsDeclaredEditedAndDeleted) {
    click("Add a variable");
    type("speed\n");
    choose("Type", "float");
    fill("Initial value", "1.5");
    fill("Min", "0");
    fill("Max", "9");
    click("Input: the game writes it");
    EXPECT_THAT(machineAsText(), HasSubstr(R"({"name": "speed", "type": "float", "initial": 1.5, "min": 0, "max": 9, )"
                                           R"("clamp": true, "input": true})"));
    clickRow("Declarations", "health");
    click("Delete");
    ASSERT_EQ(machine().declarations.variables.size(), 1U);
    EXPECT_THAT(rowsOf("Declarations"), Contains("speed: float = 1.5"));
    press("Ctrl+Z");
    EXPECT_THAT(rowsOf("Declarations"), Contains("health: int"));
}

TEST_F(Inspecting, AFormThatIsBuiltAgainStaysWhereItWasScrolledTo) {
    click(title(machine()[machine()[rootState].children.front()].name));
    QScrollBar& bar = *window.tab()->inspector.verticalScrollBar();
    bar.setValue(60);
    ASSERT_EQ(bar.value(), 60);
    const QWidget* before = window.tab()->inspector.widget();
    choose("Kind", "Parallel: all regions at once");
    EXPECT_NE(window.tab()->inspector.widget(), before);
    EXPECT_EQ(bar.value(), 60);
}

TEST_F(Inspecting, AFunctionAndAnInvariantAreDeclared) {
    click("Add a function");
    type("canSee\n");
    click("Add a parameter");
    fill("Parameter", "range");
    choose("Returns", "bool");
    click("Add an invariant");
    press("Ctrl+A");
    type("health >= 0");
    EXPECT_THAT(rowsOf("Declarations"), Contains("canSee(range: int): bool"));
    EXPECT_THAT(machine().declarations.invariants, ElementsAre("health >= 0"));
}

TEST_F(Inspecting, ProblemsFollowEditsAndAClickSelectsTheMistake) {
    doubleClick(label(transition("A")));
    type("go [1 < helth]\n");
    EXPECT_THAT(rowsOf("Problems"), ElementsAre(HasSubstr("unknown variable 'helth'; did you mean 'health'?")));
    click(title("C"));
    clickRow("Problems", "helth");
    EXPECT_THAT(document().selection(), ElementsAre(Element(transition("A"))));
    type("health");
    EXPECT_EQ(machine()[transition("A")].guard, "1 < health");
    EXPECT_THAT(document().compilation().problems, IsEmpty());
    EXPECT_THAT(rowsOf("Problems"), testing::Each(HasSubstr("no transition leaves")));
}

TEST_F(Inspecting, AnUnknownKeyIsShownAndCanBeRemoved) {
    open(R"~("states": [{"name": "A", "transitions": [{"on": "go", "guard": "true", "to": "B"}]}, {"name": "B"}])~");
    clickRow("Problems", "did you mean 'if'?");
    click("Remove the key guard");
    EXPECT_THAT(document().compilation().problems, IsEmpty());
}

TEST_F(Inspecting, ATransitionTooLongForItsRowEndsInAnEllipsis) {
    doubleClick(label(transition("A")));
    type("go [health > 1000000 && health < 2000000 && health != 1500000]\n");
    click(title("A"));
    const auto& row =
        dynamic_cast<QAbstractButton&>(widget("go [health > 1000000 && health < 2000000 && health != 1500000] → B"));
    EXPECT_TRUE(row.text().endsWith(u'…'));
    EXPECT_LE(row.sizeHint().width(), row.width());
}

} // namespace stateyard::test
