#include "tests/editor/support/editor_fixture.h"

#include <QDir>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class StageEditing : public EditorFixture {
protected:
    void openWith(const std::string& items) {
        open(R"~("variables": [{"name": "coins", "type": "int"}], "enums": {"Way": ["up", "down"]},
            "events": [{"name": "pull", "fields": [{"name": "way", "type": "Way"}]}],
            "states": [
                {"name": "Off", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "flip", "to": "On"}]},
                {"name": "On", "view": {"x": 300, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "flip", "to": "Off"}]}],
            "transitions": [{"on": "pull", "if": "event.way == 'down'", "do": "coins++"}],
            "stage": {"items": [)~" +
             items + "]}");
        press("Alt+2");
    }

    void drawPicture(const QString& name, const QColor& colour) const {
        QDir().mkpath(QFileInfo(file(name)).path());
        QImage picture(40, 20, QImage::Format_RGB32);
        picture.fill(colour);
        ASSERT_TRUE(picture.save(file(name)));
    }

    const StageItem& item(std::size_t position) const { return machine().stage.items.at(position); }
};

TEST_F(StageEditing, ADesignerBuildsAWorkingButtonWithTheMouseAndTheInspector) {
    openWith("");
    asOneUndoStep([] { command("Add button to the stage"); });
    choose("A click sends", "pull");
    choose("With way", "down");
    fill("Or the key", "Down");
    fill("Text", "='Coins: ' + coins");
    click("Edit the stage");
    clickItem("Button");
    press("Down");
    EXPECT_EQ(poseOf("Button").text, "Coins: 2");
    press("Ctrl+S");
    EXPECT_THAT(
        contentOf(file()),
        HasSubstr(R"("text": "='Coins: ' + coins", "send": "pull", "fields": {"way": "down"}, "key": "Down"})"));
}

TEST_F(StageEditing, AChangeIsAnimatedAndFollowsTimeTravel) {
    openWith(
        R"~({"name": "Box", "kind": "rectangle", "x": "In('On') ? 300 : 0", "rotation": "In('On') ? 90 : 0", "duration": 1,
                 "opacity": "In('On') ? 1 : 0.5", "color": "In('On') ? '#00ff00' : '#ff0000'", "send": "flip"})~");
    clickItem("Box");
    ASSERT_TRUE(eventually([this] { return poseOf("Box").box.x() > 0; }));
    const stage_panel::Pose between = poseOf("Box");
    EXPECT_LT(between.box.x(), 300);
    EXPECT_NEAR(between.rotation / 90, between.box.x() / 300, 1e-9);
    waitForStageAnimation();
    EXPECT_EQ(colourOnStage({340, 40}), QColor(0, 255, 0));
    press("F7");
    waitForStageAnimation();
    EXPECT_EQ(colourOnStage({340, 40}), QColor(Qt::white));
    EXPECT_EQ(poseOf("Box").opacity, 0.5);
    EXPECT_EQ(poseOf("Box").colour, QColor(255, 0, 0));
}

TEST_F(StageEditing, AClickGoesToTheFrontmostVisibleItemThatSends) {
    openWith(R"~({"name": "Lever", "kind": "rectangle", "send": "pull", "fields": {"way": "down"}, "key": "A"},
                {"kind": "rectangle", "visible": "In('Off')", "send": "flip", "key": "A"}, {"kind": "text", "text": "<b>Hello</b>"})~");
    clickItem("Lever");
    EXPECT_EQ(textOf("coins"), "0");
    clickItem("Lever");
    type("a");
    EXPECT_EQ(textOf("coins"), "2");
}

TEST_F(StageEditing, DraggingMovesAndResizesAndKeepsAnExpression) {
    openWith(R"~({"name": "Box", "kind": "rectangle", "x": "coins * 10", "y": 100})~");
    click("Edit the stage");
    asOneUndoStep([this] { dragOnStage({40, 140}, {140, 190}); });
    EXPECT_THAT(item(0)[ItemProperty::X], testing::StartsWith("coins * 10 + "));
    const QRectF moved = poseOf("Box").box;
    EXPECT_NEAR(moved.x(), 100, 2);
    EXPECT_NEAR(moved.y(), 150, 2);
    asOneUndoStep([&] { dragOnStage(moved.topLeft(), moved.topLeft() - QPointF(40, 20)); });
    EXPECT_NEAR(poseOf("Box").box.width(), 120, 2);
    EXPECT_EQ(poseOf("Box").box.bottomRight(), moved.bottomRight());
    asOneUndoStep([] {
        press("Right");
        press("Shift+Right");
    });
    EXPECT_EQ(poseOf("Box").box.right(), moved.right() + 11);
}

TEST_F(StageEditing, ItemsAreDuplicatedRestackedAndDeleted) {
    openWith(R"~({"name": "Box", "kind": "rectangle"}, {"name": "Ghost", "kind": "ellipse", "visible": false})~");
    click("Edit the stage");
    clickItem("Box");
    asOneUndoStep([] { press("Ctrl+D"); });
    EXPECT_EQ(item(1).name, "Box 2");
    choose("Stage items", "Ghost");
    click("Send backward");
    EXPECT_EQ(item(1).name, "Ghost");
    clickItem("Ghost");
    asOneUndoStep([] { press("Del"); });
    EXPECT_THAT(machine().stage.items,
                ElementsAre(testing::Field(&StageItem::name, "Box"), testing::Field(&StageItem::name, "Box 2")));
}

TEST_F(StageEditing, AMissingPictureIsAPlaceholderAndAProblemUntilItAppears) {
    openWith(R"~({"name": "Hero", "kind": "picture", "picture": "art/hero.png", "w": 200, "send": "flip"})~");
    press("Alt+3");
    EXPECT_THAT(rowsOf("Problems"),
                ElementsAre(HasSubstr("the picture 'art/hero.png' is missing   —   stage item 'Hero'")));
    EXPECT_NE(colourOnStage({20, 20}), QColor(Qt::white));
    drawPicture("art/hero.png", Qt::blue);
    ASSERT_TRUE(eventually([this] { return document().problems().empty(); }));
    waitForStageAnimation();
    EXPECT_EQ(colourOnStage({20, 20}), QColor(Qt::blue));
    EXPECT_EQ(poseOf("Hero").box.height(), 100);
}

TEST_F(StageEditing, APictureIsStillWatchedAfterItsFolderIsDeletedAndMadeAgain) {
    drawPicture("art/hero.png", Qt::red);
    openWith(R"~({"name": "Hero", "kind": "picture", "picture": "art/hero.png", "w": 200, "send": "flip"})~");
    QDir(file("art")).removeRecursively();
    ASSERT_TRUE(eventually([this] { return !document().problems().empty(); }));
    drawPicture("art/hero.png", Qt::blue);
    ASSERT_TRUE(eventually([this] { return document().problems().empty(); }));
    waitForStageAnimation();
    EXPECT_EQ(colourOnStage({20, 20}), QColor(Qt::blue));
}

TEST_F(StageEditing, AWrongExpressionIsAWarningThatLeadsToItsFieldAndTheMachineStillRuns) {
    openWith(R"~({"name": "Box", "kind": "rectangle", "y": "coin * 2", "send": "flip", "key": "Spacebar"})~");
    press("Alt+1");
    EXPECT_THAT(rowsOf("Problems"), ElementsAre(HasSubstr("did you mean 'coins'?   —   stage item 'Box', y, column 1"),
                                                HasSubstr("'Spacebar' is not a key")));
    clickRow("Problems", "coins");
    EXPECT_TRUE(widget("Y").hasFocus());
    press("F5");
    clickItem("Box");
    EXPECT_THAT(rowsOf("Log"), Contains(HasSubstr("Off → On")));
}

TEST_F(StageEditing, APictureIsChosenByARelativePathThatSurvivesSavingElsewhere) {
    drawPicture("art/gem.png", Qt::red);
    openWith("");
    willChooseFile(file("art/gem.png"));
    command("Add picture to the stage");
    EXPECT_EQ(item(0).picture, "art/gem.png");
    QDir().mkpath(file("levels"));
    willChooseFile(file("levels/one.machine.json"));
    press("Ctrl+Shift+S");
    EXPECT_THAT(contentOf(file("levels/one.machine.json")), HasSubstr(R"("picture": "../art/gem.png")"));
    EXPECT_EQ(colourOnStage(poseOf("gem").box.center()), QColor(Qt::red));
}

TEST_F(StageEditing, RenamingAStateRewritesTheStage) {
    openWith(R"~({"kind": "text", "text": "=In('On') ? 'On' : 'no'", "visible": "In('On')"})~");
    doubleClick(title("On"));
    type("Lit\n");
    EXPECT_EQ(item(0)[ItemProperty::Text], "=In('Lit') ? 'On' : 'no'");
    EXPECT_EQ(item(0)[ItemProperty::Visible], "In('Lit')");
    EXPECT_THAT(document().problems(), testing::IsEmpty());
}

TEST_F(StageEditing, SeveralItemsAreSelectedMovedAlignedDuplicatedAndDeletedTogether) {
    openWith(
        R"~({"name": "Sky", "kind": "rectangle", "w": 480, "h": 360}, {"name": "A", "kind": "rectangle", "x": 20, "y": 20, "w": 40, "h": 40},
                 {"name": "B", "kind": "rectangle", "x": "coins + 90", "y": 70, "w": 40, "h": 40}, {"name": "C", "kind": "ellipse", "x": 300, "y": 40, "w": 40, "h": 40})~");
    click("Edit the stage");
    dragOnStage({5, 5}, {200, 200}, Qt::ShiftModifier);
    clickStage({320, 60}, Qt::ControlModifier);
    EXPECT_THAT(document().selectedStageItems(), ElementsAre(1, 2, 3));
    asOneUndoStep([this] { click("Align bottom"); });
    waitForStageAnimation();
    asOneUndoStep([this] { click("Distribute across"); });
    waitForStageAnimation();
    EXPECT_EQ(item(2)[ItemProperty::X], "coins + 160");
    EXPECT_EQ(poseOf("A").box.bottom(), 110);
    EXPECT_EQ(poseOf("C").box.bottom(), 110);
    asOneUndoStep([this] { dragOnStage({40, 90}, {40, 190}); });
    waitForStageAnimation();
    EXPECT_NEAR(poseOf("C").box.bottom(), 210, 1);
    asOneUndoStep([] { press("Ctrl+D"); });
    EXPECT_THAT(document().selectedStageItems(), ElementsAre(4, 5, 6));
    EXPECT_EQ(item(5).name, "B 2");
    press("Ctrl+A");
    asOneUndoStep([] { press("Delete"); });
    EXPECT_TRUE(machine().stage.items.empty());
}

} // namespace stateyard::test
