// The real window, attached to a real game.
#include "stateyard/link.h"
#include "tests/app/invoke.h"
#include "tests/live/live_editor.h"

#include <csignal>
#include <fstream>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(LiveEditor, WithNoGameTheListSaysSo) {
    press("F12");
    EXPECT_THAT(rowsOf("Choices"), ElementsAre(HasSubstr("No game with the live link is running")));
}

TEST_F(LiveEditor, AttachingOpensTheGamesFileAndCountsAndFiltersItsInstances) {
    attach();
    EXPECT_EQ(window.tab()->file.path(), file());
    EXPECT_TRUE(comesToCount({"3"}));
    EXPECT_EQ(statusMessage(), "");
    watch("Guard 2");
    click("see");
    EXPECT_TRUE(game.comesToPrint("halt"));
    EXPECT_TRUE(comesToLight("Angry"));
    EXPECT_TRUE(comesToCount({"2", "1"}));
    fill("Filter instances", "angry");
    EXPECT_THAT(rowsOf("Instances"), ElementsAre("Guard 2"));
    fill("Filter instances", "GUARD 3");
    EXPECT_THAT(rowsOf("Instances"), ElementsAre("Guard 3"));
    press("Shift+F12");
    EXPECT_TRUE(comesToCount({}));
    EXPECT_TRUE(highlightedStates().empty());
}

TEST_F(LiveEditor, SavingAUsedMachineUpdatesItsUserInTheGame) {
    std::ofstream(file("guard.machine.json").toStdString()) << machineText(liveGuard);
    std::ofstream(file().toStdString())
        << R"({"stateyard": 1, "name": "Post", "states": [{"name": "Duty", "use": "guard.machine.json"}]})";
    game.start(file());
    chooseGame();
    ASSERT_TRUE(comesToSay("The game runs 3 instances of this machine."));
    watch("Guard 1");
    doubleClick(title("Duty"));
    ASSERT_TRUE(comesToSay("One machine in the game uses this one."));
    EXPECT_TRUE(comesToLight("Calm"));
    editEntryOfAngry("say('who goes there')");
    ASSERT_TRUE(comesToSay("as it was before your edits"));
    press("Ctrl+S");
    ASSERT_TRUE(comesToSay("One machine in the game uses this one."));
    EXPECT_TRUE(comesTrue([this] {
        click(label(transition("Calm")));
        return highlightedStates() == std::vector<std::string>{"Angry"};
    }));
    EXPECT_TRUE(game.comesToPrint("who goes there"));
}

TEST_F(LiveEditor, AVariableIsSetInTheGame) {
    attach();
    watch("Guard 1");
    fill("hp", "50");
    fill("damage", "4");
    click("hit");
    EXPECT_TRUE(comesTrue([this] { return textOf("hp") == "46"; }));
    watch("Guard 2");
    EXPECT_TRUE(comesTrue([this] { return textOf("hp") == "9"; }));
    watch("Guard 1");
    EXPECT_TRUE(comesTrue([this] { return textOf("hp") == "46"; }));
}

TEST_F(LiveEditor, ABreakpointPausesTheGameAndRunResumesIt) {
    attach();
    click(title("Angry"));
    press("F9");
    watch("Guard 1");
    click("see");
    EXPECT_TRUE(game.comesToPrint("paused"));
    EXPECT_EQ(statusMessage(), "Breakpoint: entered Angry");
    press("F5");
    EXPECT_TRUE(game.comesToPrint("plays"));
    click("Pause the game");
    EXPECT_TRUE(game.comesToPrint("paused"));
    clickToolbar("Stop");
    EXPECT_TRUE(game.comesToPrint("plays"));
}

TEST_F(LiveEditor, ARecordingReplaysWithoutTheGame) {
    attach();
    watch("Guard 2");
    click("see");
    ASSERT_TRUE(comesTrue([this] { return std::stoi(textOf("sum")) > 400; }));
    click("lost");
    ASSERT_TRUE(comesToLight("Calm"));
    game.kill();
    ASSERT_TRUE(comesToSay("No longer in the game"));
    const std::string sum = textOf("sum");
    press("Ctrl+R");
    type("from the game\n");
    const std::string scenario = contentOf(file("test.from-the-game.scenario"));
    EXPECT_THAT(scenario, HasSubstr("expect sum == " + sum));
    EXPECT_THAT(scenario, HasSubstr("returns countUp"));
    EXPECT_EQ(scenario.rfind("restore"), scenario.find("restore")) << "the editor's copy never went astray";
    EXPECT_EQ(invoke({"test", qPrintable(file())}).status, 0) << scenario;
}

TEST_F(LiveEditor, ApplyingAndSavingSwapTheMachineAndARenamedStateStaysActive) {
    attach();
    watch("Guard 1");
    click("see");
    ASSERT_TRUE(comesToLight("Angry"));
    click(title("Angry"));
    press("F2");
    type("Cross\n");
    EXPECT_TRUE(comesToSay("as it was before your edits"));
    click("Apply");
    EXPECT_TRUE(comesToSay("Applied to 3 instances in the game."));
    EXPECT_TRUE(comesToLight("Cross"));
    EXPECT_EQ(contentOf(file()), machineText(liveGuard));

    press("F2");
    type("Angry\n");
    editEntryOfAngry("say('you there')");
    press("Ctrl+S");
    EXPECT_TRUE(comesToSay("Applied to 3 instances in the game."));
    EXPECT_TRUE(comesToLight("Angry"));
    clickRow("Instances", "Guard 2");
    ASSERT_TRUE(comesToLight("Calm"));
    click(label(transition("Calm")));
    EXPECT_TRUE(game.comesToPrint("you there"));
}

TEST_F(LiveEditor, TheReportNamesAStateThatIsGone) {
    attach();
    click(title("Calm"));
    press("Delete");
    press("Ctrl+F12");
    ASSERT_TRUE(comesToSay("Applied to 3 instances"));
    EXPECT_THAT(report(), HasSubstr("In 3 instances, state 'Calm' is gone"));
    EXPECT_TRUE(comesToCount({"3"}));
}

TEST_F(LiveEditor, AMachineWithAnErrorIsRefusedAndTheOldOneRunsOn) {
    attach();
    editEntryOfAngry("shout()");
    press("Ctrl+F12");
    ASSERT_TRUE(comesToSay("The game refused this version"));
    EXPECT_THAT(report(), HasSubstr("shout"));
    watch("Guard 1");
    click("see");
    EXPECT_TRUE(game.comesToPrint("halt"));
}

TEST_F(LiveEditor, ItReattachesToARestartedGameAndSaysWhenTheMachineDiffers) {
    attach();
    watch("Guard 2");
    game.kill();
    EXPECT_TRUE(comesToSay("Waiting for the game"));
    game.start(file(), 5);
    EXPECT_TRUE(comesToSay("The game runs 5 instances"));
    EXPECT_TRUE(comesToSay("Following the game"));

    game.kill();
    const QString copy = game.home.filePath("test.machine.json");
    std::ofstream(copy.toStdString()) << replaced(machineText(liveGuard), "halt", "stop");
    game.start(copy);
    EXPECT_TRUE(comesToSay("The game runs another version of this machine"));
    click("Open the game's version");
    EXPECT_THAT(machineAsText(), HasSubstr("say('stop')"));
}

#ifdef Q_OS_UNIX
TEST_F(LiveEditor, AFrozenGameDoesNotHoldTheEditor) {
    attach();
    watch("Guard 1");
    game.signal(SIGSTOP);
    EXPECT_TRUE(comesToSay("The game is not answering."));
    click("see");
    editEntryOfAngry("say('later')");
    press("Ctrl+F12");
    game.signal(SIGCONT);
    EXPECT_TRUE(game.comesToPrint("halt"));
    EXPECT_TRUE(comesToSay("Applied to 3 instances"));
    EXPECT_TRUE(comesToSay("Playing, with 3 instances"));
}
#endif

TEST_F(LiveEditor, ARestartedGameIsShownOnADiagramThatWasEditedSince) {
    attach();
    editEntryOfAngry("say('unsaved')");
    press("Ctrl+F12");
    ASSERT_TRUE(comesToSay("Applied to 3 instances"));
    game.kill();
    game.start(file(), 4);
    EXPECT_TRUE(comesToCount({"4"}));
    EXPECT_TRUE(shows("as it was before your edits"));
}

TEST_F(LiveEditor, AVariantThatKeptTheMachinesNameIsNotTiedToTheGame) {
    attach();
    std::ofstream(file("boss.machine.json").toStdString()) << replaced(machineText(liveGuard), "halt", "roar");
    openFile(file("boss.machine.json"));
    press("Ctrl+S");
    EXPECT_FALSE(shows("The game runs"));
    watch("Guard 1");
    click("see");
    EXPECT_TRUE(game.comesToPrint("halt"));
}

TEST_F(LiveEditor, ANamesakeThatWasAlreadyRunningIsNotTakenForARestart) {
    const Link namesake("Test game");
    // Games are listed by age, which MinGW tells only in whole seconds.
    for (const auto& entry : std::filesystem::directory_iterator(game.home.filePath("stateyard-games").toStdString()))
        std::filesystem::last_write_time(entry, entry.last_write_time() - std::chrono::minutes(1));
    std::ofstream(file().toStdString()) << machineText(liveGuard);
    game.start(file());
    press("F12");
    press("Down");
    press("Return");
    ASSERT_TRUE(comesToSay("The game runs 3 instances"));
    game.kill();
    ASSERT_TRUE(comesToSay("Waiting for the game"));
    // The namesake never polls, so an editor that had turned to it would wait there for good.
    QTest::qWait(1000);
    game.start(file(), 2);
    EXPECT_TRUE(comesToSay("The game runs 2 instances"));
}

TEST_F(LiveEditor, ClosingTheWatchedTabLetsTheGameGoOn) {
    attach();
    watch("Guard 1");
    press("F5");
    EXPECT_TRUE(game.comesToPrint("paused"));
    press("Ctrl+W");
    EXPECT_TRUE(game.comesToPrint("plays"));
}

} // namespace stateyard::test
