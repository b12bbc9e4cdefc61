#include "core/simulate/literals.h"
#include "core/simulate/scenario.h"
#include "core/simulate/simulation.h"
#include "tests/support/machine_text.h"

#include <gtest/gtest.h>

#include <sstream>

namespace stateyard::test {
namespace {

// A line for each report and note, up to the first line that cannot be read.
std::string reportsOf(const std::string& scenario) {
    static const auto program = programOf(R"~("enums": {"Key": ["brass", "old iron"]},
        "variables": [{"name": "hp", "type": "int", "initial": 5, "min": 0}, {"name": "frames", "type": "int"},
            {"name": "last", "type": "float"}, {"name": "name", "type": "string"}, {"name": "awake", "type": "bool"}],
        "events": [{"name": "say", "fields": [{"name": "text", "type": "string"}, {"name": "key", "type": "Key"}]}],
        "functions": [{"name": "canSee", "parameters": [{"name": "what", "type": "string"}], "returns": "bool"},
                      {"name": "find", "returns": "Key"}, {"name": "beep"}],
        "invariants": ["hp != 13"], "entry": "if (hp != 5) log('born with', hp)", "update": "frames++; last = dt",
        "transitions": [{"on": "say", "do": "log('<' + event.text + '>', event.key)"}, {"on": "look", "do": "log(canSee('it'))"},
            {"on": "search", "do": "log(find())"}, {"on": "roll", "do": "log(randomInt(1, 6))"},
            {"on": "luck", "do": "log(random())"}, {"on": "sit down", "to": "At ease"}],
        "states": [{"name": "Duty", "states": [{"name": "Idle"}]}, {"name": "At ease", "states": [{"name": "Idle"}]}])~");
    std::string reports;
    const auto add = [&](const std::string& text) { reports += (reports.empty() ? "" : "\n") + text; };
    simulate::Simulation simulation(
        program, [&](const simulate::Report& report) { add((report.isFailure() ? "failed: " : "") + report.text); });
    simulate::ScenarioReader reader(*program);
    std::istringstream lines(scenario);
    for (std::string text; simulate::nextScenarioLine(lines, text);) {
        const auto line = reader.read(text);
        if (!line)
            return reports + "refused: " + line.error();
        for (const std::string& note : line->notes)
            add("note: " + note);
        if (!line->command)
            continue;
        if (simulate::needsStart(*line->command) && !simulation.instance().isStarted())
            simulation.start();
        simulation.apply(*line->command);
    }
    return reports;
}

void expectReports(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [scenario, reports] : cases)
        EXPECT_EQ(reportsOf(scenario), reports) << scenario;
}

} // namespace

TEST(Scenarios, SendTakesFieldsByNameAndQuotesHoldSpaces) {
    expectReports({
        {R"(send say key="old iron" text="a # \"b\"")", R"(<a # "b"> old iron)"},
        {"send say text = #1 key=brass", "refused: the value for 'text' is missing"},
        {"send say text=#1 key=brass # a comment", "<#1> brass"},
        {"send say.softly text=C:\\x", "note: 'key' is not given, so it is brass\n<C:\\x> brass"},
        {"send \"sit down\"\nexpect in \"At ease/Idle\"", ""},
        {"send serch", "note: nothing listens for 'serch'; did you mean 'search'?"},
    });
}

TEST(Scenarios, WaitIsOneUpdateOrManyWithAShorterLastOne) {
    expectReports({
        {"wait 3s\nexpect frames == 1 && last == 3", ""},
        {"wait 3s by 20ms\nexpect frames == 150 && last == 20ms", ""},
        {"wait 1 by 300 ms\nexpect frames == 4 && last == 100ms", ""},
        {"wait 0s\nexpect frames == 1", ""},
    });
}

TEST(Scenarios, AFailedExpectationSaysWhatWasFound) {
    expectReports({
        {"expect in Duty\nexpect not in \"At ease\"\nexpect In('Duty/Idle') && name != '#' # a comment", ""},
        {"expect in \"At ease\"", "failed: expected to be in 'At ease', but the machine is in Duty/Idle"},
        {"expect not in Duty", "failed: did not expect to be in 'Duty', but the machine is in Duty/Idle"},
        {"expect hp > 9 || name == 'x'",
         "failed: expected hp > 9 || name == 'x', but hp is 5, name is '', and the machine is in Duty/Idle"},
    });
}

TEST(Scenarios, GivenComesBeforeTheStartAndSetAfterIt) {
    expectReports({
        {"given hp=20\nexpect hp == 20", "born with 20"},
        {"set hp=20\nset awake=TRUE\nset last=-1.5\nset name=\"\"\nexpect hp == 20 && awake && last == -1.5", ""},
        {"set hp=-1\nexpect hp == 5", "failed: 'hp' cannot be -1: its min is 0"},
        {"wait 1s\ngiven hp=1", "refused: 'given' must come before the machine starts; from here on, use 'set'"},
    });
}

TEST(Scenarios, RandomDecidesTheNextOutcomesThenTheSeedDoes) {
    expectReports({
        {"seed 42\nsend roll\nsend roll", "4\n4"},
        {"seed 42\nrandom 2 0.25\nsend roll\nsend luck\nsend roll", "2\n0.25\n4"},
        {"random 7\nsend roll",
         "failed: the machine, transition 4 (on roll), action, column 5: 'randomInt' cannot be 7: its max is 6"},
        {"wait 0\nseed 1",
         "refused: 'seed' must come before the machine starts, so before any send, wait, set or expect"},
    });
}

TEST(Scenarios, HostCallsAreReportedAndTheLastResultStays) {
    expectReports({
        {"send look\nsend search", "canSee('it') returns false\nfalse\nfind() returns 'brass'\nbrass"},
        {"returns canSee false true\nsend look\nsend look\nsend look",
         "canSee('it') returns false\nfalse\ncanSee('it') returns true\ntrue\ncanSee('it') returns true\ntrue"},
    });
}

TEST(Scenarios, AnInvariantIsReportedEachTimeItBreaks) {
    expectReports({{"set hp=13\nwait 1s\nset hp=1\nset hp=13",
                    "failed: the invariant hp != 13 does not hold: hp is 13, and the machine is in Duty/Idle\nfailed: "
                    "the invariant hp != 13 does not hold: hp is 13, and the machine is in Duty/Idle"}});
}

TEST(Scenarios, TextFromAnyEditorIsRead) {
    expectReports({
        {"\xEF\xBB\xBF# a comment\r\n\r\n\t Set\thp = 2 \r\nEXPECT hp == 3\r\n",
         "failed: expected hp == 3, but hp is 2, and the machine is in Duty/Idle"},
        {"send\xC2\xA0say text=\"a\xC2\xA0-\"\xC2\xA0key=brass\xC2\xA0", "<a\xC2\xA0-> brass"},
        {"set name=“Ann”", "refused: curly quotes cannot enclose text; type \" instead"},
        {"set name=caf\xE9", "refused: this is not UTF-8 text; save the file as UTF-8"},
        {"\xFF\xFEs", "refused: this is not UTF-8 text; save the file as UTF-8"},
    });
}

TEST(Scenarios, ALineThatCannotBeReadIsRefusedWithTheFix) {
    expectReports({
        {"sned look", "refused: unknown command 'sned'; did you mean 'send'?"},
        {"send", "refused: the name of the event is missing"},
        {"send say txet=a", "refused: event 'say' declares no field 'txet'; did you mean 'text'?"},
        {"send say key=bras", "refused: 'bras' is not a value of Key; did you mean 'brass'?"},
        {"send say text=a text=b", "refused: the field 'text' is given twice"},
        {"send say text=\"a", "refused: this string has no closing \""},
        {"set hp 3", "refused: expected NAME=VALUE, not 'hp'"},
        {"set hp=1.5", "refused: 'hp' needs a whole number that fits in 32 bits, not '1.5'"},
        {"set last=1,5", "refused: 'last' needs a number such as 1.5, not '1,5'"},
        {"set last=1//2", "refused: 'last' needs a number such as 1.5, not '1//2'"},
        {"set awake=yes", "refused: 'awake' needs true or false, not 'yes'"},
        {"wait -1s", "refused: '-1s' is not a time; write it like 1.5s or 250ms"},
        {"wait 1e30", "refused: '1e30' is not a time; write it like 1.5s or 250ms"},
        {"wait 1s by 0s", "refused: the step after 'by' must be above zero"},
        {"expect in At ease", "refused: unexpected 'ease'; text with spaces goes in double quotes"},
        {"expect in Idle", "refused: 'Idle' is not enough to find one state; write 'Duty/Idle' or 'At ease/Idle'"},
        {"expect hp = 5", "refused: '=' assigns; to compare, write '=='"},
        {"expect canSee('it')", "refused: 'canSee' cannot be called here: checking a condition must change nothing"},
        {"seed -1", "refused: the seed must be a whole number from 0 up, not '-1'"},
        {"random", "refused: an outcome is missing"},
        {"returns beep true", "refused: 'beep' returns nothing"},
    });
}

TEST(Scenarios, WhatIsWrittenForAScenarioReadsBackTheSame) {
    for (const char* text :
         {"plain", "", "two words", "#", "a=b", "it's", "\"", "\\", "a\nb", "a\r", "“a”", "a\xC2\xA0z"})
        EXPECT_EQ(reportsOf("send say key=brass text=" + simulate::scenarioText(text)),
                  "<" + std::string(text) + "> brass");
    EXPECT_EQ(simulate::scenarioText(std::chrono::milliseconds(250)), "250ms");
    EXPECT_EQ(simulate::scenarioText(std::chrono::milliseconds(1500)), "1.5s");
    EXPECT_EQ(reportsOf("wait " + simulate::scenarioText(std::chrono::nanoseconds(1)) + "\nexpect last == 1e-9"), "");
}

} // namespace stateyard::test
