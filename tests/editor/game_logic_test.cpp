// Collections, functions and weights, as a designer meets them.
#include "core/simulate/variable_values.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"
#include "tests/support/shop.h"

namespace stateyard::test {

using testing::ElementsAre;

class ShopInEditor : public EditorFixture {
protected:
    ShopInEditor() { open(shopMachine); }

    void find(const QString& text) {
        press("Ctrl+F");
        type(text);
        press("Enter");
    }

    std::string drawn(std::size_t position) const {
        QStringList pieces;
        for (const document::TextRun& run : document().textLayout().labelBlock(transition("Browsing", position)).runs)
            pieces.push_back(run.text);
        return pieces.join(' ').toStdString();
    }

    std::string valueOf(const char* name) const {
        const Instance& instance = playback().recording()->instance();
        return simulate::codeForValueOf(instance, *instance.program().findVariable(name));
    }

    const Variable& lastVariable() const { return machine().declarations.variables.back(); }
};

TEST_F(ShopInEditor, TypingAPercentageMakesAWeightAndEveryShareFollows) {
    EXPECT_EQ(drawn(3), "steal 30 %");
    doubleClick(label(transition("Browsing", 3)));
    type("steal 130%");
    press("Enter");
    EXPECT_EQ(machine()[transition("Browsing", 3)].weight, "130");
    EXPECT_EQ(drawn(2), "steal 25 %");
    find("rage");
    fill("Initial value", "320");
    EXPECT_EQ(drawn(4), "steal 64 % (rage)");
}

TEST_F(ShopInEditor, EachKindOfCollectionIsDeclaredInTheInspector) {
    find("rage");
    choose("Holds", "A list");
    fill("Initial items, with commas between", "1, 2, 3");
    fill("Capacity", "4");
    EXPECT_THAT(machineAsText(), testing::HasSubstr(R"("type": "int[]")"));
    EXPECT_EQ(std::pair(lastVariable().capacity, lastVariable().initialItems.size()),
              std::pair(std::optional(4), std::size_t{3}));
    asOneUndoStep([this] { choose("Holds", "A table: a value for each key"); });
    fill("skull", "7");
    EXPECT_THAT(startItemsOf(lastVariable(), machine().declarations),
                ElementsAre(Literal(0.0), Literal(0.0), Literal(7.0)));
    choose("Holds", "A set of an enum's values");
    click("gem");
    click("Input: the game writes it");
    EXPECT_EQ(lastVariable().type.text(), "Set<Item>");
    EXPECT_THAT(startItemsOf(lastVariable(), machine().declarations), ElementsAre(Literal("gem")));
    EXPECT_FALSE(lastVariable().isConstant);
}

TEST_F(ShopInEditor, AFunctionIsWrittenAndItsParameterAndLocalsAreRenamed) {
    find("appraise");
    click("Add a function");
    choose("Its code is", "Here, in the machine");
    click("Add a parameter");
    choose("Returns", "int");
    click("Code");
    type("const twice = value * 2; return twice");
    press("F2");
    type("both");
    press("Enter");
    fill("Parameter", "count");
    EXPECT_EQ(machine().declarations.functions.back().body, "const both = count * 2; return both");
    EXPECT_NE(document().compilation().program, nullptr);
    find("sum += prices");
    EXPECT_EQ(textOf("Name"), "appraise");
}

TEST_F(ShopInEditor, ASelectedExpressionBecomesAFunctionInEveryGuardThatHasIt) {
    for (const std::size_t position : {2, 3}) {
        click(label(transition("Browsing", position)));
        fill("Guard", "worth > 3 && bag.size < 2");
    }
    click("Guard");
    press("Ctrl+A");
    asOneUndoStep([this] {
        click("Extract a function from the selection");
        type("isRich");
        press("Enter");
    });
    EXPECT_EQ(machine()[transition("Browsing", 2)].guard, "isRich()");
    EXPECT_EQ(machine()[transition("Browsing", 3)].guard, "isRich()");
    EXPECT_EQ(machine().declarations.functions.back().body, "return worth > 3 && bag.size < 2");
}

TEST_F(ShopInEditor, CollectionsAreSeenAndChangedInARun) {
    press("F5");
    click("bag.skull");
    fill("prices.skull", "50");
    fill("sales", "4, 5");
    EXPECT_EQ(valueOf("bag") + valueOf("prices") + valueOf("sales"),
              "['key', 'skull']{gem: 30, key: 5, skull: 50}[4, 5]");
    click("gem", 1); // the buttons of 'sell' come before those of 'take'
    EXPECT_EQ(textOf("worth"), "85");
    click("gem", 0);
    EXPECT_EQ(textOf("sales"), "[4, 5, 30]");
}

TEST_F(ShopInEditor, AClickOnAWeightedLabelDecidesTheDraw) {
    for (const auto& [position, target] : {std::pair(4U, "Roar"), {2U, "Swipe"}, {3U, "Stomp"}}) {
        press("F5");
        press("Ctrl+0");
        click(label(transition("Browsing", position)));
        EXPECT_EQ(playback().simulation().activePaths(), target);
        clickToolbar("Stop");
    }
}

TEST_F(ShopInEditor, AClickOnAWeightedLabelBehindAChoiceTakesTheWayThere) {
    open(
        R"~("states": [{"name": "Idle", "view": {"x": 0, "y": 0, "w": 100, "h": 60}, "transitions": [{"on": "fight", "to": "Pick"}]},
        {"name": "Pick", "kind": "choice", "view": {"x": 220, "y": 0, "w": 100, "h": 60}, "transitions": [{"weight": 999, "to": "Idle"}, {"weight": 1, "to": "Roar"}]},
        {"name": "Roar", "view": {"x": 220, "y": 200, "w": 100, "h": 60}}])~");
    press("F5");
    click(label(transition("Pick", 1)));
    EXPECT_EQ(playback().simulation().activePaths(), "Roar");
}

TEST_F(ShopInEditor, AValueThatIsSetInARunOutlivesTheRenameAndTheLossOfOtherKeys) {
    press("F5");
    fill("prices.gem", "44");
    find("Item");
    fill("Values, with commas between", "gem, key");
    EXPECT_EQ(valueOf("prices"), "{gem: 44, key: 5}");
    find("appraise");
    fill("Code", "return prices.key");
    click("Code");
    press("End");
    press("F2");
    type("pick");
    press("Enter");
    EXPECT_EQ(valueOf("prices"), "{gem: 44, pick: 5}");
}

TEST_F(ShopInEditor, TheStageListsASetAndShowsAMember) {
    open(std::string(shopMachine) + R"~(, "stage": {"items": [
        {"name": "List", "kind": "button", "w": 200, "h": 40, "text": "='Has ' + bag + ' for ' + appraise()", "send": "take", "fields": {"item": "gem"}},
        {"name": "Gem", "kind": "ellipse", "y": 60, "visible": "bag.has('gem')"}]})~");
    press("F5");
    waitForStageAnimation();
    EXPECT_EQ(poseOf("Gem").opacity, 0);
    clickItem("List");
    waitForStageAnimation();
    EXPECT_EQ(poseOf("Gem").opacity, 1);
    EXPECT_EQ(poseOf("List").text, "Has gem, key for 35");
}

TEST_F(ShopInEditor, AVariableThatOnlyTheStageUsesIsUnusedWhenItsItemIsDeleted) {
    open(R"~("variables": [{"name": "gold", "type": "int"}], "states": [{"name": "Idle", "kind": "final"}],
             "stage": {"items": [{"name": "Purse", "kind": "button", "w": 200, "h": 40, "text": "=gold"}]})~");
    EXPECT_THAT(document().problems(), testing::IsEmpty());
    press("Alt+2");
    click("Edit the stage");
    clickItem("Purse");
    press("Del");
    press("Alt+1");
    EXPECT_THAT(rowsOf("Problems"), ElementsAre(testing::HasSubstr("nothing uses 'gold'")));
    press("Ctrl+Z");
    EXPECT_THAT(document().problems(), testing::IsEmpty());
}

} // namespace stateyard::test
