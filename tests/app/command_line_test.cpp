#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

constexpr const char* doorFile = STATEYARD_SOURCE_DIR "/tests/app/door.machine.json";
constexpr const char* doorScenarioFile = STATEYARD_SOURCE_DIR "/tests/app/door.scenario";
constexpr const char* diceFile = STATEYARD_SOURCE_DIR "/tests/app/dice.machine.json";

} // namespace

TEST(RunCommand, EachStepPrintsTheStatesAndTheVariablesThatChanged) {
    const Printed printed = invoke({"run", doorFile, doorScenarioFile});
    EXPECT_EQ(printed.status, 0);
    EXPECT_EQ(printed.out, "start  ->  Shut/Locked  tries=0  powered=true\n"
                           "send unlock key=brass  ->  Shut/Unlocked\n"
                           "send push  ->  Open\n"
                           "wait 3s  ->  Shut/Locked\n"
                           "set powered=false  ->  Shut/Locked  powered=false\n");
    EXPECT_EQ(printed.errors, "call: playSound('creak')\n");
}

TEST(RunCommand, JsonHasALineForTheStartAndEachSendWaitAndSet) {
    const Printed printed = invoke({"run", doorFile, "--json"},
                                   "send unlock key=iron\nexpect tries == 1\nwait 1s by 1ms\nset powered=false");
    EXPECT_EQ(printed.status, 0);
    EXPECT_EQ(printed.out, R"({"active":["Shut/Locked"],"variables":{"tries":0,"powered":true},"done":false}
{"active":["Shut/Locked"],"variables":{"tries":1,"powered":true},"done":false}
{"active":["Shut/Locked"],"variables":{"tries":1,"powered":true},"done":false}
{"active":["Shut/Locked"],"variables":{"tries":1,"powered":false},"done":false}
)");
}

TEST(RunCommand, JsonHoldsEveryRegionAndEveryTypeAndNoLogLine) {
    const Printed printed = invoke({"run", "--json", diceFile}, "random 7\ngiven odds=4\nsend end");
    EXPECT_THAT(printed.out, testing::EndsWith(R"("done":false}
{"active":["Cup/Still","Café/Shut"],"variables":{"roll":7,"odds":0.25,"call":"say \"when\"","mood":"calm"},"done":true}
)"));
    EXPECT_EQ(printed.errors, "log: rolled 7\n");
}

TEST(RunCommand, AnEmptyScenarioStillStartsTheMachine) {
    EXPECT_EQ(invoke({"run", doorFile}).out, "start  ->  Shut/Locked  tries=0  powered=true\n");
}

TEST(RunCommand, TheSeedOptionTakesThePlaceOfTheScenarios) {
    EXPECT_EQ(invoke({"run", diceFile}, "seed 42").errors, "log: rolled 784\n");
    EXPECT_EQ(invoke({"run", diceFile, "--seed", "42"}, "seed 1").errors, "log: rolled 784\n");
    EXPECT_EQ(invoke({"run", diceFile, "--seed", "042"}).errors, "log: rolled 784\n");
}

TEST(RunCommand, AnEventThatNothingListensForIsMentionedButIsNoFailure) {
    const Printed printed = invoke({"run", doorFile}, "send psuh");
    EXPECT_EQ(printed.status, 0);
    EXPECT_THAT(printed.out, testing::EndsWith("send psuh  ->  Shut/Locked  (ignored)\n"));
    EXPECT_EQ(printed.errors, "<input>:1: note: nothing listens for 'psuh'; did you mean 'push'?\n");
}

TEST(RunCommand, AFailedExpectationGivesStatusOneAndTheRunGoesOn) {
    const Printed printed = invoke({"run", doorFile}, "\nexpect in Open\nsend unlock key=brass");
    EXPECT_EQ(printed.status, 1);
    EXPECT_EQ(printed.errors, "<input>:2: error: expected to be in 'Open', but the machine is in Shut/Locked\n");
    EXPECT_THAT(printed.out, testing::EndsWith("Shut/Unlocked\n"));
}

TEST(RunCommand, AFailedExpectationInALevelNamesOnlyTheStatesNearIt) {
    EXPECT_EQ(invoke({"run", STATEYARD_SOURCE_DIR "/samples/dungeon/dungeon.machine.json"}, "expect in Cellar").errors,
              "<input>:1: error: expected to be in 'Playing/Map/Cellar', but the machine is in Playing/Map/Hall\n");
}

TEST(RunCommand, LinesAreCountedAlikeWhateverEndsThem) {
    for (const char* lineEnd : {"\n", "\r\n", "\r"})
        EXPECT_EQ(invoke({"run", doorFile}, replaced("# a comment||expect false|", "|", lineEnd)).errors,
                  "<input>:3: error: expected false, but the machine is in Shut/Locked\n");
}

TEST(RunCommand, ARunTimeErrorOrABrokenInvariantGivesStatusOne) {
    const Printed fault = invoke({"run", diceFile}, "random 1\ngiven odds=0");
    EXPECT_EQ(fault.status, 1);
    EXPECT_EQ(fault.errors,
              "log: rolled 1\nat the start: error: the machine, entry code, column 58: division by zero\n");
    const Printed invariant = invoke({"run", doorFile}, "send unlock key=brass\nsend push\nset tries=3");
    EXPECT_EQ(invariant.status, 1);
    EXPECT_THAT(invariant.errors, testing::EndsWith("<input>:3: error: the invariant !(In('Open') && tries == 3) does "
                                                    "not hold: tries is 3, and the machine is in Open\n"));
}

TEST(RunCommand, ALineThatCannotBeReadEndsTheRunWithStatusTwo) {
    const Printed printed = invoke({"run", doorFile}, "set trise=1\nsend push");
    EXPECT_EQ(printed.status, 2);
    EXPECT_EQ(printed.errors, "<input>:1: error: unknown variable 'trise'; did you mean 'tries'?\n");
    EXPECT_EQ(printed.out, "");
}

TEST(CommandLine, BadFilesAndBadUsageGiveStatusTwoAndAMessage) {
    const std::vector<std::pair<std::vector<const char*>, const char*>> cases{
        {{}, "Usage"},
        {{"walk"}, "walk"},
        {{"run"}, "FILE"},
        {{"run", doorFile, "--jsno"}, "--jsno"},
        {{"run", doorFile, "--seed", "-1"}, "--seed"},
        {{"run", doorFile, "--seed", "1.5"}, "--seed"},
        {{"run", doorFile, "--seed", "99999999999999999999"}, "--seed"},
        {{"run", "absent.machine.json"}, "absent.machine.json: error: cannot read the file"},
        {{"run", doorFile, "absent.scenario"}, "absent.scenario: error: cannot read the file"},
        {{"run", doorScenarioFile}, "door.scenario:1: error: this is not a machine file"},
    };
    for (const auto& [arguments, message] : cases) {
        const Printed printed = invoke(arguments);
        EXPECT_EQ(printed.status, 2) << message;
        EXPECT_THAT(printed.errors, testing::HasSubstr(message));
        EXPECT_EQ(printed.out, "") << message;
    }
}

TEST(CommandLine, HelpAndVersionGoToStandardOutput) {
    const Printed help = invoke({"run", "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, testing::HasSubstr("--seed"));
    EXPECT_THAT(invoke({"--version"}).out, testing::StartsWith("stateyard "));
}

} // namespace stateyard::test
