#include "core/check/check.h"
#include "core/compile/compiler.h"
#include "tests/core/check/replay.h"
#include "tests/support/machine_text.h"
#include "tests/support/puzzles.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Checker : public testing::Test {
protected:
    // "soft-lock Hall: send drop; send walk" for each finding.
    std::vector<std::string> findingsIn(std::string_view members,
                                        const explore::SearchControl& control = {.time = std::chrono::minutes(4)}) {
        verdict = *check::check(machineOf(members), control);
        std::vector<std::string> lines;
        for (const auto& [problem, where, way, headline, causes, isShortest] : verdict.findings) {
            std::string& line = lines.emplace_back(std::string(nameOf(*problem.rule)) + " " + where);
            for (const std::string& step : way.value_or(explore::ScenarioLines()))
                line += (line.find(':') == std::string::npos ? ": " : "; ") + step;
            EXPECT_TRUE(problem.rule <= LintRule::Invariant || Replay(programOf(members), *way).says(problem.message));
        }
        return lines;
    }

    const std::vector<std::string>& limitations() const { return verdict.completeness.limitations; }

    check::Verdict verdict;
};

TEST_F(Checker, ASoftLockIsReportedAtTheStepThatCausesIt) {
    EXPECT_THAT(findingsIn(R"("variables": [{"name": "key", "type": "bool", "initial": true}], "states": [
        {"name": "Hall", "transitions": [{"on": "walk", "to": "Yard"}, {"on": "leave", "if": "key", "to": "Out"}]},
        {"name": "Yard", "transitions": [{"on": "walk", "to": "Hall"}, {"on": "drop", "do": "key = false"}]},
        {"name": "Attic", "states": [{"name": "Box"}, {"name": "Back", "kind": "history"}]},
        {"name": "Out", "kind": "final"}])"),
                ElementsAre("soft-lock Yard: send walk; send drop", "unreachable-state Attic"));
    EXPECT_EQ(verdict.findings[0].problem.message,
              "after this, a final state can never be reached: the machine is in Yard, key is false");
    EXPECT_THAT(verdict.unreachable, ElementsAre("Attic", "Attic/Box"));
    EXPECT_THAT(limitations(), IsEmpty());
}

TEST_F(Checker, NamedStatesTakeThePlaceOfFinalOnes) {
    const std::string members = R"("states": [
        {"name": "Title", "staysReachable": true, "transitions": [{"on": "play", "to": "Game"}, {"on": "quit", "to": "Gone"}]},
        {"name": "Game", "transitions": [{"on": "menu", "to": "Title"}, {"on": "win", "to": "Credits"}]},
        {"name": "Credits", "transitions": [{"on": "quit", "to": "Gone"}]}, {"name": "Gone", "kind": "final"}])";
    EXPECT_THAT(findingsIn(members), ElementsAre("soft-lock Credits: send play; send win"));
    EXPECT_THAT(findingsIn(replaced(members, "true", "false")), IsEmpty());
}

TEST_F(Checker, ADeadEndMayHaveTimersAndCanBeAccepted) {
    const std::string members =
        R"~("functions": [{"name": "hum"}], "states": [{"name": "A", "transitions": [{"on": "go", "to": "B"}]},
        {"name": "B", "transitions": [{"every": "1s", "do": "hum()"}]}])~";
    EXPECT_THAT(findingsIn(members), ElementsAre("dead-end B: send go"));
    EXPECT_THAT(findingsIn(replaced(members, R"("name": "B")", R"("name": "B", "silence": "dead-end")")), IsEmpty());
}

// The fuse loses only if it is lit in the last second before the rain, which no deadline marks.
TEST_F(Checker, AnEventBetweenTwoDeadlinesCanChangeTheirOrder) {
    const std::string members = R"~("kind": "parallel", "invariants": ["!In('Fizzled')"], "states": [
        {"name": "Sky", "states": [{"name": "Dry", "transitions": [{"after": "3s", "to": "Rain"}]}, {"name": "Rain", "silence": "dead-end"}]},
        {"name": "Fuse", "states": [
            {"name": "Cold", "transitions": [{"on": "light", "if": "In('Dry')", "to": "Lit"}]},
            {"name": "Lit", "transitions": [{"after": "1s", "to": "Bang"}, {"if": "In('Rain')", "to": "Fizzled"}]},
            {"name": "Bang"}, {"name": "Fizzled"}]}])~";
    EXPECT_THAT(findingsIn(members), ElementsAre("invariant : wait 2s; send light; wait 1s"));
    EXPECT_THAT(limitations(), IsEmpty());

    EXPECT_THAT(findingsIn(replaced(members, R"("1s")", R"("1 / 3")")), IsEmpty());
    EXPECT_THAT(limitations(), Contains(HasSubstr("Timers overlap")));
    EXPECT_THAT(verdict.unreachable, IsEmpty());
}

TEST_F(Checker, TimersThatInputsCannotShiftNeedNoCommonLength) {
    EXPECT_THAT(findingsIn(R"("states": [
        {"name": "A", "transitions": [{"after": "1 / 3", "to": "B"}, {"after": "3600s", "to": "Never"}, {"on": "again", "to": "A"}]},
        {"name": "B", "transitions": [{"on": "again", "to": "A"}]}, {"name": "Never"}])"),
                ElementsAre("unreachable-state Never", "dead-transition A"));
    EXPECT_EQ(verdict.completeness.situations, 2U);
}

TEST_F(Checker, OnlyDeclaredEventsComeFromOutsideIfTheMachineRaisesThem) {
    const std::string members =
        R"~("states": [{"name": "A", "transitions": [{"on": "go", "to": "B"}, {"on": "ping", "to": "Odd"}]},
        {"name": "B", "entry": "raise('ping')", "transitions": [{"on": "ping", "to": "A"}]},
        {"name": "Odd", "transitions": [{"on": "*", "to": "A"}]}])~";
    findingsIn(members);
    EXPECT_THAT(verdict.unreachable, ElementsAre("Odd"));
    EXPECT_THAT(findingsIn(R"("events": [{"name": "ping"}], )" + members), IsEmpty());
}

TEST_F(Checker, EveryValueOfFieldsInputsResultsAndDiceIsTried) {
    EXPECT_THAT(findingsIn(R"~("enums": {"Mood": ["calm", "cross"]},
        "variables": [{"name": "level", "type": "int", "min": 1, "max": 50, "input": true}, {"name": "n", "type": "int"}],
        "events": [{"name": "dial", "fields": [{"name": "code", "type": "int", "min": 0, "max": 9999}]}],
        "functions": [{"name": "mood", "returns": "Mood"}],
        "states": [{"name": "A", "transitions": [{"on": "dial",
            "if": "event.code * 3 == 12963 && level % 13 == 11 && mood() == 'calm' && mood() == 'cross' && randomInt(1, 6) == 5",
            "do": "n = 1 % n"}]}])~"),
                Contains("runtime-error A: set level=11; returns mood calm cross; random 5; send dial code=4321"));
    EXPECT_THAT(limitations(), IsEmpty());
}

TEST_F(Checker, WhatIsNotFiniteIsSampledAndProvesNothing) {
    const std::string members =
        R"("events": [{"name": "hit", "fields": [{"name": "force", "type": "float", "min": -1000, "max": 1000}]}], "states": [
        {"name": "A", "transitions": [{"on": "hit", "if": "event.force > 2.5 && event.force < 2.6", "to": "B"}]},
        {"name": "B", "transitions": [{"on": "hit", "if": "event.force * 3 == 21", "to": "End"}]}, {"name": "End", "kind": "final"}])";
    EXPECT_THAT(findingsIn(members), ElementsAre("possible-soft-lock A"));
    EXPECT_FALSE(verdict.hasErrors());
    EXPECT_THAT(limitations(),
                Contains(testing::AllOf(HasSubstr("'force' of 'hit' is a float"), HasSubstr("To check every value"))));
    EXPECT_THAT(verdict.unreachable, IsEmpty());
    EXPECT_THAT(findingsIn(replaced(members, "* 3 == 21", "== 7")), IsEmpty());
}

TEST_F(Checker, FramesChanceAndNamesAreAdmittedToBeUnexplored) {
    const std::string members = R"~("variables": [{"name": "t", "type": "float"}], "invariants": ["!In('B')"],
        "states": [{"name": "A", @}, {"name": "B", "transitions": [{"on": "back", "do": "t = 0", "to": "A"}]}])~";
    for (const auto& [rest, doubt] : std::map<std::string, std::string>{
             {R"("update": "t += dt", "transitions": [{"if": "t > 1.5", "to": "B"}])", "depends on dt"},
             {R"("update": "t = 1", "transitions": [{"after": "1s", "if": "t > 0", "to": "B"}])",
              "Update code runs while timers are running"},
             {R"("transitions": [{"on": "go", "if": "random() * 2 < 0.6 && random() > 0.9", "to": "B"}])", "random()"},
             {R"("transitions": [{"on": "*", "if": "eventName == 'secret'", "to": "B"}])", "eventName"}}) {
        const std::string whole = replaced(members, "@", rest);
        ASSERT_THAT(findingsIn(whole), Contains(testing::StartsWith("invariant"))) << rest;
        EXPECT_EQ(Replay(programOf(whole), *verdict.findings[0].way).simulation.activePaths(), "B") << rest;
        EXPECT_THAT(limitations(), ElementsAre(HasSubstr(doubt)));
    }
}

TEST_F(Checker, AScoreDoesNotMakeASmallMachineInfinite) {
    const std::string members =
        R"~("variables": [{"name": "score", "type": "int", "min": 0}, {"name": "best", "type": "float"}],
        "functions": [{"name": "show", "parameters": [{"name": "n", "type": "int"}]}, {"name": "bonus", "returns": "float"}],
        "states": [{"name": "A", "update": "best += dt", "transitions": [
            {"on": "coin", "do": "score += 10; if (score > best) best = score + bonus() + random(); show(score)"}]}])~";
    EXPECT_THAT(findingsIn(members), IsEmpty());
    EXPECT_THAT(limitations(), IsEmpty());
    EXPECT_EQ(verdict.completeness.situations, 1U);
    EXPECT_THAT(verdict.completeness.leftOut, ElementsAre("score", "best"));
    EXPECT_THAT(findingsIn(replaced(members, R"("min": 0)", R"("max": 25)")),
                Contains("runtime-error A: send coin; send coin; send coin"));
    EXPECT_THAT(findingsIn(replaced(members, "score += 10", "score = score * 1000 + 1")),
                Contains(testing::StartsWith("runtime-error")));
}

TEST_F(Checker, ANumberThatCanOverflowSoonIsNotLeftOut) {
    const std::string members =
        R"("variables": [{"name": "a", "type": "int"}, {"name": "b", "type": "int", "initial": 1}, {"name": "c", "type": "int"}],
        "events": [{"name": "go", "fields": [{"name": "n", "type": "int", "min": 0, "max": 50}]}],
        "states": [{"name": "A", "transitions": [{"on": "go", "do": "@"}]}])";
    for (const char* action :
         {"a = event.n * 50000000", "c = a + b; a = b; b = c", "a += 100000000", "a = floor(b * 1.5) + 1; b = a"})
        EXPECT_THAT(findingsIn(replaced(members, "@", action)), Contains(testing::StartsWith("runtime-error")))
            << action;
    EXPECT_THAT(findingsIn(replaced(members, "@", "b++; a += event.n; c = max(a, c)")), IsEmpty());
    EXPECT_THAT(verdict.completeness.leftOut, ElementsAre("a", "b", "c"));
}

TEST_F(Checker, EachTrapIsBlamedOnTheTransitionThatLeadsIntoIt) {
    const Machine machine = machineOf(R"~("variables": [{"name": "left", "type": "bool", "input": true}], "states": [
        {"name": "P", "kind": "parallel", "states": [{"name": "Hud", "transitions": [{"on": "open", "do": "log('creak')"}]},
            {"name": "Room", "states": [{"name": "A", "transitions": [{"on": "open", "to": "Fork"}, {"on": "leave", "to": "End"}]},
                {"name": "Fork", "kind": "choice", "transitions": [{"if": "left", "to": "Pit"}, {"to": "Lava"}]}, {"name": "Pit"}, {"name": "Lava"}]}]},
        {"name": "End", "kind": "final"}])~");
    std::vector<std::string> blamed;
    for (const check::Finding& finding : (verdict = *check::check(machine, {})).findings) {
        if (finding.problem.rule == LintRule::SoftLock)
            blamed.push_back(machine[scopeOf(machine, finding.problem.place.element)].name + " to " + finding.where);
    }
    EXPECT_THAT(blamed, ElementsAre("Fork to P/Room/Lava", "Fork to P/Room/Pit"));
}

TEST_F(Checker, ItSaysWhenThereAreMoreThanItLists) {
    std::string arrows = R"({"on": "win", "to": "End"})";
    for (int pit = 0; pit < 25; ++pit)
        arrows += replaced(R"(, {"on": "fall#", "to": "Pit"})", "#", std::to_string(pit));
    findingsIn(R"("states": [{"name": "A", "transitions": [)" + arrows +
               R"(]}, {"name": "Pit"}, {"name": "End", "kind": "final"}])");
    EXPECT_EQ(check::summaryOf(verdict), "Explored everything: 3 situations, with at least 21 errors.");
}

TEST_F(Checker, DrawsAndCallsThatDoNotMatterStillKeepTheirPlaceInAScenario) {
    EXPECT_THAT(
        findingsIn(
            R"~("variables": [{"name": "hat", "type": "int"}, {"name": "n", "type": "int"}], "functions": [{"name": "ask", "returns": "bool"}],
        "entry": "if (ask()) n = 1", "states": [{"name": "A", "transitions": [
            {"on": "go", "if": "n == 1", "do": "hat = randomInt(3, 9); if (ask()) hat++; if (!ask() && randomInt(0, 4) == 2) n = 1 % (n - 1)"}]}])~"),
        Contains("runtime-error A: returns ask true; expect in A; returns ask true false; random 3 2; send go"));
}

TEST_F(Checker, ALoopIsEndlessOnlyIfSteadyAnswersKeepItGoing) {
    const std::string members = R"~("functions": [{"name": "sees", "returns": "bool"}], "states": [
        {"name": "Idle", "transitions": [{"on": "go", "to": "Patrol"}]},
        {"name": "Patrol", "transitions": [{"if": "sees()", "to": "Chase"}]},
        {"name": "Chase", "transitions": [{"if": "!sees()", "to": "Patrol"}]}])~";
    EXPECT_THAT(findingsIn(members), IsEmpty());
    EXPECT_THAT(limitations(), IsEmpty());
    EXPECT_THAT(findingsIn(replaced(members, "!sees()", "sees()")),
                ElementsAre("endless-loop Patrol: returns sees true; send go"));
    EXPECT_THAT(findingsIn(replaced(replaced(members, "!sees()", "sees()"), "sees()", "randomInt(0, 1) == 0")),
                IsEmpty());
}

TEST_F(Checker, AtALimitNothingIsCalledUnreachableOrStuck) {
    const std::string members = R"("variables": [{"name": "n", "type": "int"}], "states": [
        {"name": "A", "transitions": [{"on": "up", "do": "n++"}, {"if": "n == 1000000000", "to": "End"}]}, {"name": "End", "kind": "final"}])";
    EXPECT_THAT(findingsIn(members, {.megabytes = 1}), IsEmpty());
    EXPECT_THAT(limitations(), Contains("The search reached its limit of memory. To make the search smaller, use an "
                                        "int with a min and a max for 'n'."));
    EXPECT_THAT(findingsIn(members, {.time = {}}), IsEmpty());
    EXPECT_THAT(limitations(), ElementsAre(HasSubstr("limit of time")));
    std::stop_source stop;
    EXPECT_THAT(
        findingsIn(members, {.cancelled = stop.get_token(), .progress = [&](auto, auto) { stop.request_stop(); }}),
        IsEmpty());
    EXPECT_THAT(limitations(), ElementsAre("The search was cancelled."));
}

TEST_F(Checker, MachinesOfKnownSizeHaveThatSize) {
    EXPECT_THAT(findingsIn(switchesMachine(12)), IsEmpty());
    EXPECT_EQ(verdict.completeness.situations, 4096U);
    EXPECT_EQ(verdict.completeness.steps, 12 * 4096U);
    EXPECT_THAT(findingsIn(hanoiMachine(7)), IsEmpty());
    EXPECT_EQ(verdict.completeness.situations, 2187U);
}

} // namespace stateyard::test
