// The main job from end to end.
#include "tests/editor/support/editor_fixture.h"

namespace stateyard::test {

using testing::ElementsAre;

class KeypadLock : public EditorFixture {
protected:
    void declareTheKeys() {
        click("Add an enum");
        type("Key\n");
        fill("Values, with commas between", "0,1,2,3,4,5,6,7,8,9,A,B,C,D,E,F");
        click("Add an event");
        type("key\n");
        click("Add a field");
        choose("Type", "Key");
    }

    void drawTheStates() {
        doubleClick(inView(130, 170));
        type("Locked\n");
        const Box small = box("Locked");
        drag({small.right(), small.bottom()}, small.corner() + Point{780, 250});
        doubleClick(small.corner() + Point{100, 110});
        type("Idle\n");
        drag(rightEdge("Idle"), box("Idle").centre() + Point{290, 0});
        type("GotC\nkey [event.value == 'C']\n");
        drag(rightEdge("GotC"), box("GotC").centre() + Point{290, 0});
        type("GotC9\nkey [event.value == '9']\n");
        drag(rightEdge("GotC9"), box("GotC9").centre() + Point{0, 280});
        type("Unlocked\nkey [event.value == '4']\n");
        drag(rightEdge("Locked"), box("Idle").centre());
        type("key\n");
        drag(rightEdge("Unlocked"), title("Locked"));
        type("doorOpened\n");
    }

    void sendKeys(const QString& keys) {
        for (const QChar key : keys)
            click(QString(key));
        ASSERT_TRUE(eventually([this] { return playback().animation().currentTransitions().empty(); }));
    }
};

TEST_F(KeypadLock, IsDrawnFromNothingSavedReopenedAndUnlocked) {
    click("New machine");
    declareTheKeys();
    drawTheStates();
    EXPECT_THAT(rowsOf("Problems"),
                ElementsAre("No problems in the diagram. It is ready to run, but not checked (F4)."));

    willChooseFile(file("lock"));
    press("Ctrl+S");
    press("Ctrl+W");
    ASSERT_EQ(window.tab(), nullptr);
    willChooseFile(file("lock.machine.json"));
    press("Ctrl+O");
    ASSERT_NE(window.tab(), nullptr);
    EXPECT_THAT(statePaths(), ElementsAre("Locked", "Locked/Idle", "Locked/GotC", "Locked/GotC9", "Unlocked"));
    EXPECT_THAT(arrows(), ElementsAre("Locked -key-> Idle", "Idle -key [event.value == 'C']-> GotC",
                                      "GotC -key [event.value == '9']-> GotC9",
                                      "GotC9 -key [event.value == '4']-> Unlocked", "Unlocked -doorOpened-> Locked"));

    clickToolbar("Run");
    EXPECT_THAT(highlightedStates(), ElementsAre("Locked", "Locked/Idle"));
    sendKeys("CC94");
    EXPECT_THAT(highlightedStates(), ElementsAre("Locked", "Locked/Idle"));
    sendKeys("C9");
    EXPECT_THAT(highlightedStates(), ElementsAre("Locked", "Locked/GotC9"));
    sendKeys("4");
    EXPECT_THAT(highlightedStates(), ElementsAre("Unlocked"));
    sendKeys("7");
    EXPECT_THAT(highlightedStates(), ElementsAre("Unlocked"));
    click("doorOpened");
    EXPECT_TRUE(eventually([this] {
        return highlightedStates() == std::vector<std::string>{"Locked", "Locked/Idle"};
    }));
}

} // namespace stateyard::test
