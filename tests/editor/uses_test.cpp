// Uses, objects and wires on the canvas and in the inspector.
#include "tests/editor/support/level_fixture.h"
#include "tests/support/rig.h"

#include <QDir>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Using : public LevelFixture {
protected:
    Point port(std::string_view object, const std::string& event) const {
        const auto ports = document::portsOf(document().textLayout(), document().diagram(), state(object));
        return std::ranges::find(ports, std::string(object) + "." + event, &document::Port::event)->at;
    }

    std::vector<std::string> headingOf(std::string_view reference) const {
        std::vector<std::string> words;
        for (const document::TextRun& run :
             document().textLayout().headingBlock(state(reference), box(reference).w).runs)
            words.push_back(run.text.toStdString());
        return words;
    }

    std::string active() const { return activePaths(window.tab()->shownRun.playback().recording()->instance()); }
};

TEST_F(Using, AUseShowsItsFileSettingsAndOutcomesAndTheInspectorEditsThem) {
    open(ogreMachine);
    EXPECT_THAT(headingOf("Fight"),
                ElementsAre("Fight", "uses", "combat", "windUp = 3", "shares", "health as hp", "ends in", "Won, Lost"));
    click(title("Fight"));
    asOneUndoStep([this] { fill("windUp", "2.5"); });
    choose("Share hp with", "Not shared");
    fill("hp", "1");
    EXPECT_THAT(machineAsText(), HasSubstr(R"("with": {"windUp": 2.5, "hp": 1})"));
    fill("windUp", "1");
    choose("Share hp with", "health");
    EXPECT_THAT(machineAsText(),
                testing::AllOf(HasSubstr(R"("share": {"hp": "health"})"), Not(HasSubstr(R"("with")"))));
    click(label(transition("Fight")));
    choose("Outcome", "Any");
    EXPECT_THAT(machineAsText(), HasSubstr(R"({"done": true, "to": "Patrol"})"));
}

TEST_F(Using, ALevelIsBuiltAndWiredFromTheKeyboard) {
    open(R"("states": [])");
    view().setFocus();
    for (const char* part : {"lever\n", "gate\n"}) {
        asOneUndoStep([&] {
            press("M");
            type(part);
        });
    }
    EXPECT_EQ(machine()[rootState].kind, StateKind::Parallel);
    EXPECT_THAT(statePaths(), ElementsAre("Lever", "Gate"));
    EXPECT_FALSE(box("Lever").overlaps(box("Gate")));
    click(title("Gate"));
    press("W");
    type("open\n");
    press("F5");
    click("Lever.pull");
    EXPECT_EQ(active(), "Lever/Down Gate/Open");
}

TEST_F(Using, AWireIsDrawnBetweenPortsEitherWayThenPickedAndDeleted) {
    open(vaultMachine);
    asOneUndoStep([this] { drag(port("South", "pulled"), port("Gate", "jam")); });
    asOneUndoStep([this] { drag(port("Gate", "open"), port("South", "pulled")); });
    EXPECT_THAT(machineAsText(), HasSubstr(R"({"from": "South.pulled", "to": "Gate.jam"})"));
    drag(port("South", "pulled"), port("Gate", "jam"));
    EXPECT_EQ(statusMessage(), "These two are wired already.");
    EXPECT_EQ(document().wires().size(), 3U);
    click(title("Gate"));
    click(label(transition("Playing", 1)));
    EXPECT_EQ(textOf("On the event"), "North.pulled");
    press("Return");
    press("F6");
    asOneUndoStep([] { press("Del"); });
    EXPECT_THAT(machineAsText(), Not(HasSubstr("North.pulled")));
}

TEST_F(Using, AMessageTravelsAlongItsWire) {
    open(vaultMachine);
    press("F5");
    click("North.pull");
    EXPECT_TRUE(eventually(
        [this] { return marksOf(transition("Playing", 1)).active && view().overlay().markers.size() == 1; }));
    EXPECT_TRUE(eventually([this] {
        return std::ranges::count(view().overlay().innerStates, "Open", &std::pair<Point, QString>::second) == 1;
    }));
    EXPECT_THAT(rowsOf("Log"), Contains(HasSubstr("wire North.pulled → Gate.open")));
}

TEST_F(Using, ExpandingShowsTheInsideAndMakesRoomForIt) {
    open(vaultMachine);
    const Box before = box("North");
    asOneUndoStep([this] { click(document().diagram().frames()[state("North")].foldButton().centre()); });
    EXPECT_GT(box("North").h, before.h + 40);
    EXPECT_TRUE(box("Playing").contains(box("North")));
    EXPECT_FALSE(box("North").overlaps(box("South")) || box("North").overlaps(box("Gate")));
    click(title("North"));
    press("X");
    EXPECT_EQ(box("North"), before);
    EXPECT_EQ(box("South").y, 260);
}

TEST_F(Using, InsideAnObjectItsOwnRunIsShownWithBreakpointsAndRewinding) {
    open(vaultMachine);
    goInside("South");
    EXPECT_EQ(window.tab()->file.path(), file("lever.machine.json"));
    click(title("Down"));
    press("F9");
    press("F5");
    EXPECT_THROW(widget("North.pull"), std::runtime_error);
    press("Ctrl+Tab");
    click("North.pull");
    press("Ctrl+Tab");
    EXPECT_TRUE(window.tab()->shownRun.playback().isPlaying());
    EXPECT_TRUE(eventually([this] { return highlightedStates() == std::vector<std::string>{"Up"}; }));
    click(label(transition("Up")));
    EXPECT_EQ(statusMessage(), "Breakpoint: entered Playing/South/Down");
    EXPECT_TRUE(eventually([this] { return highlightedStates() == std::vector<std::string>{"Down"}; }));
    press("F7");
    EXPECT_THAT(highlightedStates(), ElementsAre("Up"));
    EXPECT_EQ(active(), "Playing/North/Down Playing/South/Up Playing/Gate/Open");
    click("Test");
    EXPECT_EQ(window.tab()->file.path(), file());
    EXPECT_TRUE(marksOf(state("South")).breakpoint);
    EXPECT_FALSE(marksOf(state("North")).breakpoint);
}

TEST_F(Using, AUsedMachineCanBeRunAloneAndOutlivesItsHoldersTab) {
    open(vaultMachine);
    goInside("Gate");
    command("Run alone");
    EXPECT_EQ(active(), "Shut");
    press("Ctrl+Tab");
    goInside("Gate");
    press("F5");
    press("Ctrl+Tab");
    press("Ctrl+W");
    press("F5");
    EXPECT_EQ(active(), "Shut");
}

TEST_F(Using, AnEditOfTheUsedMachineReachesTheHolderFromATabOrFromDisk) {
    open(vaultMachine);
    goInside("Gate");
    doubleClick(label(transition("Shut", 1)));
    press("Ctrl+A");
    type("jam, kick\n");
    press("Alt+Up");
    EXPECT_THAT(headingOf("Gate"), Contains("kick"));
    writePart("lever", replaced(levelParts.at("lever"), R"("on": "pull")", R"("on": ["pull", "yank"])"));
    EXPECT_TRUE(eventually([this] { return std::ranges::count(headingOf("North"), "yank") == 1; }));
    EXPECT_FALSE(document().isModified());
}

TEST_F(Using, AMissingFileLeavesTheHolderOpenAndCanBeLocated) {
    QFile::rename(file("lever.machine.json"), file("handle.machine.json"));
    open(vaultMachine);
    EXPECT_TRUE(eventually([this] { return shows("'lever.machine.json' cannot be used"); }));
    willChooseFile(file("handle.machine.json"));
    click("Locate…");
    EXPECT_TRUE(eventually([this] { return !document().hasErrors(); }));
    EXPECT_THAT(machineAsText(), Not(HasSubstr("lever.machine.json")));
    EXPECT_FALSE(shows("cannot be used"));
}

TEST_F(Using, StatesBecomeAMachineAndArePastedBackEachInOneStep) {
    open(R"~("variables": [{"name": "shots", "type": "int"}], "states": [
        {"name": "Idle", "transitions": [{"on": "see", "to": "Aim"}]},
        {"name": "Aim", "transitions": [{"on": "fire", "to": "Shoot"}]},
        {"name": "Shoot", "entry": "shots += 1", "transitions": [{"on": "rest", "to": "Idle"}]}])~");
    const auto play = [this] {
        press("F5");
        for (const char* event : {"see", "fire", "rest", "see", "fire", "rest"})
            click(event);
        const std::string result = textOf("shots") + " " + active();
        press("Shift+F5");
        return result;
    };
    click(title("Aim"));
    click(title("Shoot"), Qt::ShiftModifier);
    asOneUndoStep([] {
        press("Ctrl+M");
        type("Attack\n");
    });
    EXPECT_THAT(statePaths(), ElementsAre("Idle", "Attack"));
    EXPECT_THAT(contentOf(file("attack.machine.json")), HasSubstr("shots += 1"));
    EXPECT_EQ(play(), "2 Idle");
    click(title("Attack"));
    asOneUndoStep([] { press("Ctrl+Shift+M"); });
    EXPECT_THAT(statePaths(), Contains("Attack/Shoot"));
    EXPECT_TRUE(box("Attack").contains(box("Shoot")));
    EXPECT_EQ(play(), "2 Idle");
}

TEST_F(Using, WiresSurviveMakingAMachineOfObjectsAndPastingItBack) {
    open(replaced(std::string(vaultMachine), " && Gate.height == 4", ""));
    drag(port("South", "pulled"), port("Gate", "jam"));
    const auto expectWired = [this] {
        for (const auto& [lever, gate] :
             {std::pair("North.pull", "Gate/Open"), std::pair("South.pull", "Gate/Jammed")}) {
            press("F5");
            click(lever);
            EXPECT_THAT(active(), HasSubstr(gate));
            press("Shift+F5");
        }
    };
    click(title("North"));
    click(title("Gate"), Qt::ShiftModifier);
    press("Ctrl+M");
    type("Puzzle\n");
    EXPECT_THAT(contentOf(file("puzzle.machine.json")), HasSubstr(R"({"from": "North.pulled", "to": "Gate.open"})"));
    expectWired();
    press("Ctrl+Shift+M");
    EXPECT_TRUE(machine()[state("Puzzle/Gate")].isObject());
    EXPECT_EQ(document().wires().size(), 2U);
    expectWired();
}

TEST_F(Using, CopiesOfObjectsAreWiredLikeTheOriginalsAndACutKeepsItsWires) {
    open(vaultMachine);
    click(title("Gate"));
    press("Ctrl+X");
    EXPECT_EQ(statusMessage(), "Removed 1 state, 1 wire and 0 transitions.");
    press("Ctrl+V");
    EXPECT_EQ(document().wires().size(), 1U);
    click(title("North"));
    click(title("Gate"), Qt::ShiftModifier);
    press("Ctrl+D");
    EXPECT_THAT(machineAsText(), testing::AllOf(HasSubstr(R"({"from": "North.pulled", "to": "Gate.open"})"),
                                                HasSubstr(R"({"from": "North2.pulled", "to": "Gate2.open"})")));
}

TEST_F(Using, AVariableToShareIsMadeFromTheInspector) {
    open(vaultMachine);
    click(title("Gate"));
    asOneUndoStep([this] { choose("Share height with", "A new variable here"); });
    EXPECT_THAT(machineAsText(), HasSubstr(R"("share": {"height": "height"})"));
    EXPECT_FALSE(document().hasErrors());
}

TEST_F(Using, AUsedStageIsPlacedOnTheHoldersAndFollowsItsObject) {
    open(vaultMachine);
    command("Add a used machine to the stage");
    fill("X", "100");
    fill("Y", "40");
    fill("Width", "200");
    fill("Height", "100");
    press("F5");
    click("North.pull");
    waitForStageAnimation();
    EXPECT_EQ(poseOf("Gate Bars").box, QRectF(100, 120, 200, 20));
    clickToolbar("Reset");
    waitForStageAnimation();
    clickItem("Gate Bars");
    EXPECT_THAT(active(), HasSubstr("Gate/Jammed"));
}

TEST_F(Using, LayingOutPutsTheEndsOfAWireFromLeftToRight) {
    open(replaced(std::string(vaultMachine), R"("x": 380)", R"("x": -380)"));
    layOut();
    EXPECT_GT(port("Gate", "open").x, port("North", "pulled").x + 40);
    EXPECT_FALSE(box("South").overlaps(box("North")) || box("South").overlaps(box("Gate")));
}

TEST_F(Using, AUseThatIsPastedInAnotherFolderKeepsItsFile) {
    open(ogreMachine);
    click(title("Fight"));
    press("Ctrl+C");
    ASSERT_TRUE(QDir().mkpath(file("bosses")));
    std::ofstream(file("bosses/troll.machine.json").toStdString()) << machineText(R"("states": [])");
    openFile(file("bosses/troll.machine.json"));
    press("Ctrl+V");
    EXPECT_EQ(machine()[state("Fight")].use->file, "../combat.machine.json");
    EXPECT_NE(machine().usedBy(state("Fight")), nullptr);
}

} // namespace stateyard::test
