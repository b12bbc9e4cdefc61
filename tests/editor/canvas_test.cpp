#include "tests/editor/support/editor_fixture.h"

namespace stateyard::test {

using testing::ElementsAre;
using testing::IsEmpty;

class Canvas : public EditorFixture {
protected:
    Canvas() {
        open(R"~("states": [
            {"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "go", "to": "B"}]},
            {"name": "B", "view": {"x": 300, "y": 0, "w": 140, "h": 60}},
            {"name": "P", "view": {"x": 0, "y": 160, "w": 440, "h": 200}, "states": [
                {"name": "In", "view": {"x": 30, "y": 80, "w": 140, "h": 60}}]}])~");
    }
};

TEST_F(Canvas, DoubleClickingOpenSpaceMakesAStateReadyToBeNamed) {
    asOneUndoStep([this] {
        doubleClick({570, 30});
        type("Fresh\n");
    });
    EXPECT_EQ(box("Fresh"), (Box{500, 0, 140, 60}));
}

TEST_F(Canvas, DoubleClickingInsideAParentMakesAChild) {
    doubleClick({320, 270});
    type("Child\n");
    EXPECT_THAT(statePaths(), ElementsAre("A", "B", "P", "P/In", "P/Child"));
}

TEST_F(Canvas, RenamingKeepsTheTransitionsThatLeadThere) {
    asOneUndoStep([this] {
        doubleClick(title("B"));
        type("<i>Two & more\n");
    });
    EXPECT_THAT(arrows(), ElementsAre("A -go-> <i>Two & more"));
}

TEST_F(Canvas, ASiblingsNameIsRefusedWithTheReasonAndTheTypingIsKept) {
    doubleClick(title("B"));
    type("A\n");
    EXPECT_TRUE(shows("already called 'A'"));
    type("2\n");
    EXPECT_THAT(statePaths(), ElementsAre("A", "A2", "P", "P/In"));
}

TEST_F(Canvas, EscapeDropsTheTyping) {
    doubleClick(title("B"));
    type("Other");
    press("Escape");
    EXPECT_FALSE(document().isModified());
}

TEST_F(Canvas, ALongNameWidensItsState) {
    doubleClick(title("B"));
    type("A name that is far too long for the box\n");
    const route::StateFrame& frame = document().diagram().frames()[machine()[rootState].children[1]];
    EXPECT_GT(frame.box.w, 140);
    EXPECT_GE(frame.box.w, document().textLayout().heading(machine()[rootState].children[1], 0).w);
}

TEST_F(Canvas, DraggingMovesAStateOnTheGrid) {
    asOneUndoStep([this] { drag(title("B"), title("B") + Point{103, 28}); });
    EXPECT_EQ(box("B"), (Box{400, 30, 140, 60}));
}

TEST_F(Canvas, AParentTakesItsChildrenAlong) {
    drag(title("P"), title("P") + Point{50, 20});
    EXPECT_EQ(box("In"), (Box{80, 260, 140, 60}));
}

TEST_F(Canvas, EscapeCancelsADrag) {
    pressAndMove(title("B"), {540, 100});
    EXPECT_NE(box("B").x, 300);
    press("Escape");
    release({540, 100});
    EXPECT_EQ(box("B").x, 300);
    EXPECT_FALSE(document().isModified());
}

TEST_F(Canvas, UndoingInTheMiddleOfADragDropsTheDrag) {
    doubleClick({570, 30});
    type("Fresh\n");
    pressAndMove(title("Fresh"), {600, 200});
    press("Ctrl+Z");
    release({600, 210});
    EXPECT_THAT(statePaths(), ElementsAre("A", "B", "P", "P/In"));
}

TEST_F(Canvas, ArrowKeysNudgeTheSelection) {
    click(title("B"));
    asOneUndoStep([] {
        press("Right");
        press("Shift+Down");
    });
    EXPECT_EQ(box("B").corner(), (Point{310, 50}));
}

TEST_F(Canvas, ACornerResizesAndTheChildrenStayPut) {
    click(title("P"));
    asOneUndoStep([this] { drag({0, 160}, {-60, 120}); });
    EXPECT_EQ(box("P"), (Box{-60, 120, 500, 240}));
    EXPECT_EQ(box("In"), (Box{30, 240, 140, 60}));
}

TEST_F(Canvas, AParentCannotShrinkPastItsChildren) {
    click(title("P"));
    drag({440, 360}, {50, 200});
    EXPECT_LT(box("P").w, 440);
    EXPECT_TRUE(box("P").contains(box("In")));
}

TEST_F(Canvas, DroppingOnAStateNestsAndTheParentGrows) {
    asOneUndoStep([this] { drag(title("B"), {400, 330}); });
    EXPECT_THAT(statePaths(), ElementsAre("A", "P", "P/In", "P/B"));
    EXPECT_TRUE(box("P").contains(box("B")));
    EXPECT_THAT(arrows(), ElementsAre("A -go-> B"));
}

TEST_F(Canvas, NestingTheInitialStateLeavesTheMachineStartingThere) {
    drag(title("A"), {280, 260});
    EXPECT_THAT(machine().startsOf(rootState), ElementsAre(state("P/A")));
    drag(title("P"), title("B"));
    EXPECT_THAT(machine().startsOf(rootState), ElementsAre(state("B/P/A")));
}

TEST_F(Canvas, AStateDrawnRoundOthersTakesThemIn) {
    click(title("B"));
    asOneUndoStep([this] { drag({300, 60}, {-40, 110}); });
    EXPECT_THAT(statePaths(), ElementsAre("B", "B/A", "P", "P/In"));
    EXPECT_THAT(machine().startsOf(rootState), ElementsAre(state("B")));
}

TEST_F(Canvas, DraggingOutOfAParentUnnests) {
    drag(title("In"), {540, 258});
    EXPECT_THAT(statePaths(), ElementsAre("A", "B", "P", "In"));
    EXPECT_EQ(box("In").corner(), (Point{500, 240}));
}

TEST_F(Canvas, DraggingFromAnEdgeConnectsAndAsksForTheLabel) {
    asOneUndoStep([this] {
        drag(rightEdge("B"), title("In"));
        type("hit [1 > 0] / log('ouch')\n");
    });
    const Transition& made = machine()[transition("B")];
    EXPECT_EQ(made.trigger, Trigger(OnEvents{{"hit"}}));
    EXPECT_EQ(made.guard, "1 > 0");
    EXPECT_EQ(made.action, "log('ouch')");
    EXPECT_THAT(made.targets, ElementsAre(StateRef(state("In"))));
}

TEST_F(Canvas, ConnectingToOpenSpaceMakesTheTargetToo) {
    asOneUndoStep([this] {
        drag(rightEdge("B"), {600, 130});
        type("C\nafter 3s\n");
    });
    EXPECT_THAT(arrows(), ElementsAre("A -go-> B", "B -after 3s-> C"));
}

TEST_F(Canvas, ConnectingAStateToItselfMakesALoop) {
    drag(rightEdge("B"), box("B").centre());
    type("again\n");
    EXPECT_THAT(arrows(), ElementsAre("A -go-> B", "B -again-> B"));
}

TEST_F(Canvas, ALabelIsEditedInPlaceAndABrokenOneIsRefused) {
    doubleClick(label(transition("A")));
    type("run [true\n");
    EXPECT_TRUE(shows("no closing ]"));
    type("]\n");
    EXPECT_THAT(arrows(), ElementsAre("A -run [true]-> B"));
}

TEST_F(Canvas, ADraggedLabelStaysWhereItIsPut) {
    asOneUndoStep([this] { drag(label(transition("A")), {220, 110}); });
    EXPECT_EQ(label(transition("A")), (Point{220, 110}));
}

TEST_F(Canvas, DeletingAStateTakesTheTransitionsIntoIt) {
    click(title("B"));
    asOneUndoStep([] { press("Del"); });
    EXPECT_THAT(statePaths(), ElementsAre("A", "P", "P/In"));
    EXPECT_THAT(arrows(), IsEmpty());
}

TEST_F(Canvas, DeletingATransitionLeavesItsStates) {
    click(label(transition("A")));
    asOneUndoStep([] { press("Del"); });
    EXPECT_THAT(statePaths(), ElementsAre("A", "B", "P", "P/In"));
    EXPECT_THAT(arrows(), IsEmpty());
}

TEST_F(Canvas, ABandOrShiftSelectsSeveralThatMoveTogether) {
    drag({-30, -40}, {200, 90});
    click(title("B"), Qt::ShiftModifier);
    EXPECT_THAT(document().selectedStates(), ElementsAre(state("A"), state("B")));
    drag(title("A"), title("A") + Point{20, 30});
    EXPECT_EQ(box("A").corner(), (Point{20, 30}));
    EXPECT_EQ(box("B").corner(), (Point{320, 30}));
}

TEST_F(Canvas, TheToolbarAddsAKindOfStateClearOfTheOthers) {
    click(title("P"));
    clickToolbar("Final");
    type("End\n");
    EXPECT_EQ(machine()[state("P/End")].kind, StateKind::Final);
    EXPECT_FALSE(box("End").overlaps(box("In")));
    EXPECT_TRUE(box("P").contains(box("End")));
}

TEST_F(Canvas, AnotherStateCanBeMadeTheInitialOne) {
    click(title("B"));
    asOneUndoStep([] { press("I"); });
    EXPECT_TRUE(document().diagram().frames()[state("B")].isInitial);
    EXPECT_FALSE(document().diagram().frames()[state("A")].isInitial);
}

TEST_F(EditorFixture, ALongLineInAStateIsMarkedNoWiderThanTheState) {
    open(R"~("states": [{"name": "A", "view": {"x": 0, "y": 0, "w": 120, "h": 80},
        "transitions": [{"on": "aVeryLongEventNameThatDoesNotFitInTheStateAtAll"}]}])~");
    EXPECT_NEAR(document().boxOf(transition("A"))->right(), box("A").right() - 8, 8);
}

} // namespace stateyard::test
