// What the author of faulty code is told.
#include "core/json/json.h"
#include "stateyard/load.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

std::string machineWithCode(const std::string& key, const std::string& code) {
    return R"~("enums": {"Key": ["brass", "iron"]},
        "variables": [{"name": "health", "type": "int"}, {"name": "speed", "type": "float"}, {"name": "key", "type": "Key"},
                      {"name": "word", "type": "string"}, {"name": "seen", "type": "bool", "input": true}],
        "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}],
        "functions": [{"name": "playSound", "parameters": [{"name": "clip", "type": "string"}]}],
        "states": [{"name": "Alert", "transitions": [{"on": "hit", ")~" +
           key + "\": " + json::jsonString(code) + "}]}]";
}

using CodeCases = std::initializer_list<std::pair<const char*, const char*>>;

void expectInActions(const std::string& severity, CodeCases cases) {
    for (const auto& [code, message] : cases)
        EXPECT_EQ(messagesOf(machineWithCode("do", code)),
                  severity + ": state 'Alert', transition 1 (on hit), action, " + message);
}

void expectInGuards(CodeCases cases) {
    for (const auto& [code, message] : cases)
        EXPECT_EQ(messagesOf(machineWithCode("if", code)),
                  std::string("error: state 'Alert', transition 1 (on hit), guard, ") + message);
}

} // namespace

TEST(CodeErrors, TheExampleInTheManualIsWhatIsPrinted) {
    const Loaded loaded = load(machineText(machineWithCode("if", "helth > 0")), "guard.machine.json");
    EXPECT_FALSE(loaded);
    ASSERT_EQ(loaded.messages.size(), 1U);
    EXPECT_THAT(sourceFile("docs/language.md"), testing::HasSubstr("\n" + loaded.messages[0] + "\n"));
}

TEST(CodeErrors, AnUnknownNameComesWithTheLikelyOne) {
    expectInGuards({
        {"In('Alret')", "column 4: unknown state 'Alret'; did you mean 'Alert'?"},
        {"key == 'irn'", "column 8: 'irn' is not a value of Key; did you mean 'iron'?"},
        {"key == 'gold'", "column 8: 'gold' is not a value of Key; it can be 'brass' or 'iron'"},
        {"key == iron", "column 8: unknown variable 'iron'; for the value of Key, put it in quotes"},
        {"event.damge > 0", "column 7: no event declares a field 'damge'; did you mean 'damage'?"},
        {"True", "column 1: unknown variable 'True'; did you mean 'true'?"},
    });
    expectInActions(
        "error",
        {
            {"playSond('a')", "column 1: unknown function 'playSond'; did you mean 'playSound'?"},
            {"explode()", "column 1: unknown function 'explode'; declare it among the machine's functions"},
            {"raise('hit', {damag: 1})", "column 15: event 'hit' declares no field 'damag'; did you mean 'damage'?"},
        });
}

TEST(CodeErrors, ThePlaceCountsLinesAndCharacters) {
    expectInActions("error", {{"log(1)\nlog('é', zzz)", "line 2, column 10: unknown variable 'zzz'"}});
}

TEST(CodeErrors, NothingConvertsSilently) {
    expectInGuards({
        {"health", "column 1: the guard must be a bool, not an int; compare it, as in '> 0'"},
        {"word < 'b'", "column 6: '<' needs numbers, not a string"},
        {"seen == 1", "column 6: '==' has a bool on one side and an int on the other"},
        {"playSound('a')", "column 1: 'playSound' gives no value; declare what it returns"},
    });
    expectInActions(
        "error",
        {
            {"health = 4 / 2", "column 12: the value for 'health' must be an int, not a float; use floor() or round()"},
            {"health = max(1, speed)",
             "column 10: the value for 'health' must be an int, not a float; use floor() or round()"},
            {"health = 2147483648", "column 10: '2147483648' is too large for an int; for a float, add '.0'"},
            {"key = word", "column 7: the value for 'key' must be a value of Key, not a string"},
            {"playSound(3)", "column 11: the value for 'clip' must be a string, not an int; put it in quotes"},
        });
}

TEST(CodeErrors, HabitsFromOtherLanguagesAreAnswered) {
    expectInGuards({
        {"health = 1", "column 8: '=' assigns; to compare, write '=='"},
        {"seen and seen", "column 6: write '&&' for 'and'"},
        {"not seen", "column 1: write '!' for 'not'"},
        {"health≤3", "column 7: unexpected '≤'; did you mean '<='?"},
        {"health × 2 > 1", "column 8: unexpected '×'; did you mean '*'?"},
        {"seen\u200B", "column 5: there is an invisible character here; type the line again"},
        {"（seen）", "column 1: unexpected '（'"},
        {"seen & seen", "column 6: unexpected '&'; did you mean '&&'?"},
        {"word == ‘a’", "column 9: curly quotes do not make a string; type ' instead"},
        {"speed > 3 s", "column 11: a time has no space before its unit, as in 3s or 250ms"},
        {"speed > 3min", "column 9: unknown unit 'min'; a time is written like 3s or 250ms"},
    });
    expectInActions("error", {
                                 {"health == 1", "column 8: '==' compares; to assign, write '='"},
                             });
}

TEST(CodeErrors, UnfinishedCodeSaysWhatIsMissing) {
    expectInActions("error", {
                                 {"log(1", "column 6: expected ')', but the code ends here"},
                                 {"log('a)", "column 5: this string has no closing '"},
                                 {"/* log(1)", "column 1: this comment has no closing */"},
                                 {"health = ", "column 10: expected a value, but the code ends here"},
                                 {"health++ health++", "column 10: expected ';' or a new line, not 'health'"},
                                 {"speed = 1e999", "column 9: the number '1e999' is out of range"},
                             });
}

TEST(CodeErrors, CallsMustFitTheirFunction) {
    expectInActions(
        "error",
        {
            {"playSound()", "column 1: 'playSound' takes 1 argument, not 0"},
            {"health = min(1)", "column 10: wrong number of arguments; write it like min(a, b)"},
            {"raise(word)", "column 7: the name of the event must be written in quotes"},
            {"cancel(word)", "column 8: the id must be written in quotes"},
            {"raise('a', 1s)", "column 12: 'raise' takes only fields in { }; for a delay, use 'send'"},
            {"raise('done.state.Alert')", "column 7: 'done.state' events come only from reaching a final state"},
            {"raise('hit', {damage: 1, damage: 2})", "column 26: the field 'damage' is given twice"},
            {"dt = 1",
             "column 1: 'dt' cannot be assigned to\nwarning: state 'Alert', transition 1 (on hit), action, column 1: "
             "'dt' belongs in update code; here it is 0 unless an update led here"},
        });
}

TEST(CodeErrors, WhatIsMerelySuspectIsAWarningAndStillRuns) {
    expectInActions(
        "warning",
        {
            {"raise('hit')", "column 7: no value is given for the field 'damage'"},
            {"seen = true", "column 1: 'seen' is an input, which the game writes"},
            {"abs(health)", "column 1: the result of 'abs' is not used; assign it to a variable"},
            {"send('a', 'id')", "column 11: an event without a delay cannot be cancelled, so its id is not used"},
        });
    EXPECT_TRUE(load(machineText(machineWithCode("do", "raise('hit')"))));
}

TEST(CodeErrors, AnInvariantOnlyObserves) {
    EXPECT_EQ(messagesOf(R"~("functions": [{"name": "ask", "returns": "bool"}], "states": [{"name": "A"}],
        "invariants": ["In('A')", "dt > 0", "eventName == ''", "event.n > 0", "random() < 2", "ask()"])~"),
              "error: invariant 2, column 1: 'dt' has no value while the machine is at rest\n"
              "error: invariant 3, column 1: 'eventName' has no value while the machine is at rest\n"
              "error: invariant 4, column 7: 'event' has no value while the machine is at rest\n"
              "error: invariant 5, column 1: 'random' cannot be called here: checking a condition must change nothing\n"
              "error: invariant 6, column 1: 'ask' cannot be called here: checking a condition must change nothing");
}

TEST(CodeErrors, CodeMayNest200LevelsAndNoMore) {
    const auto shapes = [](std::size_t levels) {
        return std::vector<std::string>{
            "health = " + repeated("(", levels) + "1" + repeated(")", levels),
            "health = " + repeated("abs(", levels) + "1" + repeated(")", levels),
            "health = " + repeated("1 + (", levels) + "1" + repeated(")", levels),
            "health = " + repeated("seen ? ", levels) + "1" + repeated(" : 1", levels),
            "speed = " + repeated("- ", levels) + "speed",
            repeated("if (seen) ", levels) + "health = 1",
        };
    };
    for (const std::string& code : shapes(200))
        EXPECT_EQ(messagesOf(machineWithCode("do", code)), "") << code.substr(0, 30);
    for (const std::size_t levels : {201, 100'000}) {
        for (const std::string& code : shapes(levels))
            EXPECT_THAT(messagesOf(machineWithCode("do", code)), testing::EndsWith("code can have 200 levels"))
                << code.substr(0, 30);
    }
}

} // namespace stateyard::test
