// Check proves only what holds for every run, and calls an error only what a real run shows.
#include "core/check/check.h"
#include "core/check/solve.h"
#include "tests/core/check/replay.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Proof : public testing::Test {
protected:
    // The kinds of error, each once. Every run-time error is replayed.
    std::set<std::string> errorsIn(const std::string& members) {
        verdict = *check::check(machineOf(members), {.time = std::chrono::minutes(4), .megabytes = 16});
        std::set<std::string> kinds;
        for (const check::Finding& finding : verdict.findings) {
            const Problem& problem = finding.problem;
            if (problem.severity == Severity::Error)
                kinds.emplace(nameOf(*problem.rule));
            EXPECT_TRUE(problem.rule != LintRule::RuntimeError ||
                        Replay(programOf(members), *finding.way).says(problem.message));
        }
        return kinds;
    }

    bool isProved(const std::string& members) { return errorsIn(members).empty() && verdict.isProved(); }

    bool isUndecided(const std::string& members, const std::string& reason) {
        return errorsIn(members).empty() &&
               testing::Matches(Contains(HasSubstr(reason)))(verdict.completeness.limitations);
    }

    static std::string mine(const std::string& action) {
        return replaced(
            R"~("variables": [{"name": "gold", "type": "int", "initial": 1}, {"name": "busy", "type": "bool"},
            {"name": "heat", "type": "float"}, {"name": "owner", "type": "string"}, {"name": "best", "type": "int"},
            {"name": "purse", "type": "int", "min": 0, "max": 9999999, "clamp": true}, {"name": "luck", "type": "int", "input": true}],
            "events": [{"name": "dig", "fields": [{"name": "price", "type": "int"}, {"name": "warmth", "type": "float"},
                                                  {"name": "tip", "type": "int", "min": 0, "max": 100}]},
                       {"name": "pay", "internal": true, "fields": [{"name": "sum", "type": "int"}]}],
            "functions": [{"name": "bonus", "returns": "int"}, {"name": "name", "returns": "string"},
                          {"name": "show", "parameters": [{"name": "n", "type": "int"}]}],
            "invariants": ["!busy"], "states": [{"name": "Mine", "transitions": [{"on": "dig", "do": "@"},
                {"on": "pay", "do": "gold += event.sum"}, {"on": "leave", "to": "Out"}]}, {"name": "Out", "kind": "final"}])~",
            "@", action);
    }

    check::Verdict verdict;
};

TEST_F(Proof, AnythingThatCanFailSkipsTheRestOfItsCode) {
    for (const std::string risky :
         {"gold += event.price", "gold += 1000000", "gold += bonus()", "gold += luck", "gold = -event.price",
          "gold = abs(luck)", "gold = floor(event.warmth)", "heat += event.warmth", "heat = heat * 2 + 1",
          "show(event.price * 2)", "log(luck + 1)", "owner = name()", "log(name())", "purse += event.price",
          "best++; if (best > 3) gold += 1000000000"})
        EXPECT_THAT(errorsIn(mine("busy = true; " + risky + "; busy = false")),
                    ElementsAre("invariant", "runtime-error"))
            << risky;
}

TEST_F(Proof, WhatCannotOverflowInTenMillionStepsIsLeftOut) {
    for (const std::string safe :
         {"gold++", "gold += 214", "gold = 5 + gold - 2", "gold += event.tip; best = max(best, gold)",
          "gold = max(gold - 5, 0); gold += 10", "purse += 1000000", "if (luck > 0) gold += 200; else gold += 150",
          "gold = event.price", "gold += clamp(bonus(), 0, 9)", "gold = (gold + 1000) % 7", "heat += 1e9",
          "raise('pay', {sum: 20})"}) {
        EXPECT_TRUE(isProved(mine("busy = true; " + safe + "; busy = false"))) << safe;
        EXPECT_EQ(verdict.completeness.situations, 2U) << safe;
    }
}

TEST_F(Proof, AnOverflowThatIsTooFarToShowLeavesItUndecided) {
    for (const char* action : {"gold += 215", "gold += 200; gold += 200", "gold -= 300", "raise('pay', {sum: 900})"})
        EXPECT_TRUE(isUndecided(mine(action), "'gold' may overflow")) << action;
    EXPECT_TRUE(isUndecided(mine("log(name())"), "name() may return text that is longer"));
}

TEST_F(Proof, CodeThatRunsInOneStepAddsUp) {
    const std::string members = R"("kind": "parallel", "variables": [{"name": "n", "type": "int"}], "states": [
        {"name": "A", "transitions": [{"on": "go", "do": "n += 150"}, {"on": "stop", "do": "n += 150"}]},
        {"name": "B", "transitions": [{"on": "go", "do": "n += 1"}], "states": [
            {"name": "X", "transitions": [{"on": "flip", "to": "Y"}]}, {"name": "Y", "entry": "n += 2", "transitions": [{"on": "flip", "to": "X"}]}]}])";
    EXPECT_TRUE(isProved(members));
    EXPECT_TRUE(isUndecided(replaced(members, R"(n += 1")", R"(n += 100")"), "may overflow"));
    EXPECT_TRUE(isUndecided(replaced(members, "n += 2", "n += 100"), "may overflow"));
}

TEST_F(Proof, ALargeRewardThatComesOnlyOnceIsProved) {
    EXPECT_TRUE(isProved(mine("gold = min(gold + 1000000, 5000000)")));
    EXPECT_TRUE(isProved(mine("if (gold < 5000000) gold += 1000000")));
    EXPECT_TRUE(isProved(mine("if (best != 3) { best++; gold += 1000000 }")));
    EXPECT_THAT(verdict.completeness.leftOut, IsEmpty());
}

TEST_F(Proof, ACounterHidesNeitherASoftLockNorADeadEnd) {
    const std::string members = R"("variables": [{"name": "gold", "type": "int"}], "states": [
        {"name": "Hall", "transitions": [{"on": "fall", "to": "Pit"}, {"on": "leave", "to": "Out"}]},
        {"name": "Pit", "transitions": [{"on": "shout", "do": "gold += 1"}]}, {"name": "Out", "kind": "final"}])";
    EXPECT_THAT(errorsIn(members), ElementsAre("dead-end", "soft-lock"));
    EXPECT_THAT(errorsIn(replaced(members, "+= 1", "+= 1000")), ElementsAre("dead-end", "soft-lock"));
}

TEST_F(Proof, AWayOutThroughAnOverflowIsNoSoftLockAndIsSolved) {
    const std::string members =
        R"("variables": [{"name": "gold", "type": "int"}, {"name": "key", "type": "bool"}], "states": [
        {"name": "Cell", "transitions": [{"on": "dig", "do": "key = true; gold += 1000000000; key = false"},
                                         {"on": "leave", "if": "key", "to": "Out"}]}, {"name": "Out", "kind": "final"}])";
    EXPECT_THAT(errorsIn(members), ElementsAre("runtime-error"));
    EXPECT_THAT(check::solve(machineOf(members), {"In('Out')"}, {})->ways,
                ElementsAre(explore::ScenarioLines{"send dig", "send dig", "send dig", "send leave"}));
}

constexpr std::string_view poisoned = R"~("invariants": ["!In('Dead')"], "states": [
    {"name": "Well", "transitions": [{"on": "hit", "to": "Ill"}, {"on": "die", "to": "Dead"}]},
    {"name": "Ill", "entry": "send('die', 1s)", "transitions": [{"on": "heal", "to": "Cured"}]},
    {"name": "Cured", "kind": "final"}, {"name": "Dead", "kind": "final"}])~";

TEST_F(Proof, AnEventThatTheMachineSendsIsCheckedBothWays) {
    const std::string members(poisoned);
    EXPECT_TRUE(isUndecided(members, R"({"name": "die", "internal": true})"));
    EXPECT_THAT(verdict.completeness.unclearEvents, ElementsAre("die"));
    ASSERT_EQ(verdict.findings.size(), 1U);
    EXPECT_THAT(verdict.findings[0].problem.message, HasSubstr("only if the game can send 'die'"));
    EXPECT_EQ(verdict.findings[0].way, explore::ScenarioLines{"send die"});

    EXPECT_THAT(errorsIn(R"("events": [{"name": "die"}], )" + members), ElementsAre("invariant"));
    EXPECT_TRUE(isProved(R"("events": [{"name": "die", "internal": true}], )" + members));
    EXPECT_THAT(verdict.completeness.internalEvents, ElementsAre("die"));
    EXPECT_TRUE(isProved(replaced(members, "send('die', 1s)", "raise('die')")));
    EXPECT_THAT(verdict.completeness.internalEvents, ElementsAre("die"));
    EXPECT_TRUE(isProved(replaced(members, "!In('Dead')", "true")));
    EXPECT_THAT(verdict.findings, IsEmpty());
}

TEST_F(Proof, SolvingSaysWhenAWayDependsOnWhoSendsAnEvent) {
    const check::Solutions solutions = *check::solve(machineOf(poisoned), {"In('Dead')"}, {});
    EXPECT_THAT(solutions.ways, ElementsAre(explore::ScenarioLines{"send die"}));
    EXPECT_THAT(solutions.completeness.unclearEvents, ElementsAre("die"));
    EXPECT_TRUE(check::solve(machineOf(poisoned), {"In('Cured')"}, {})->completeness.isComplete());
}

TEST_F(Proof, ASendThatNeverRunsGivesNoSoftLock) {
    EXPECT_TRUE(isUndecided(R"~("states": [{"name": "Intro", "entry": "if (false) send('skip')",
        "transitions": [{"on": "skip", "to": "End"}]}, {"name": "End", "kind": "final"}])~",
                            "whether the game can send 'skip'"));
}

TEST_F(Proof, OneUnclearEventMayLeadIntoATrapThatOnlyAnotherLeaves) {
    EXPECT_TRUE(isUndecided(R"~("exit": "send('fall'); send('climb')", "states": [
        {"name": "Hall", "transitions": [{"on": "fall", "to": "Pit"}, {"on": "leave", "to": "End"}]},
        {"name": "Pit", "transitions": [{"on": "climb", "to": "Hall"}]}, {"name": "End", "kind": "final"}])~",
                            "'climb' or 'fall'"));
}

TEST_F(Proof, WhatDependsOnForeignCodeIsNoError) {
    const std::string members = R"~("variables": [{"name": "key", "type": "bool"}], "states": [
        {"name": "Hall", @1 "transitions": [{"on": "walk", @2 "to": "Gate"}]},
        {"name": "Gate", @3 "transitions": [{"on": "open", "if": "@4", "to": "End"}]}, {"name": "End", "kind": "final"}])~";
    const auto with = [&](const std::string& place, const std::string& text) {
        std::string whole = members;
        for (const std::string mark : {"@1", "@2", "@3", "@4"})
            whole = replaced(whole, mark, mark == place ? text : (mark == "@4" ? "key" : ""));
        return whole;
    };
    ASSERT_THAT(errorsIn(with("@1", "")), Contains("soft-lock"));
    const std::string invoke = R"("foreign": [{"format": "scxml", "text": "<invoke/>"}],)";
    for (const std::string& whole : {with("@4", "script`keys.length > 0`"), with("@2", R"~("do": "script`find()`",)~"),
                                     with("@1", invoke), with("@3", invoke)})
        EXPECT_TRUE(isUndecided(whole, "foreign code")) << whole;
    EXPECT_THAT(errorsIn(R"~("states": [{"name": "Hall", "transitions": [{"on": "fall", "to": "Pit"},
        {"on": "leave", "do": "script`wave()`", "to": "End"}]}, {"name": "Pit"}, {"name": "End", "kind": "final"}])~"),
                Contains("soft-lock"));
}

TEST_F(Proof, ABonusAtTheEndAndAMultiplierThatAGuardLimitsAreProved) {
    const std::string members =
        R"("variables": [{"name": "score", "type": "int"}, {"name": "combo", "type": "int"}], "states": [
        {"name": "Play", "transitions": [{"on": "coin", "do": "score += 10 * combo"}, {"on": "win", "do": "score += 100000", "to": "Won"},
            {"on": "miss", "do": "combo = 0"}, {"on": "hit", @}]}, {"name": "Won", "kind": "final"}])";
    EXPECT_TRUE(isProved(replaced(members, "@", R"("if": "combo < 5", "do": "combo++")")));
    EXPECT_TRUE(isProved(replaced(members, "@", R"~("do": "if (score >= 0 && combo <= 4) combo++")~")));
    EXPECT_FALSE(isProved(replaced(members, "@", R"("if": "combo < 500", "do": "combo++")")));
    EXPECT_FALSE(isProved(replaced(members, "@", R"~("do": "if (combo < 5) log(1); else combo++; combo++")~")));
}

TEST_F(Proof, AGuardDoesNotLimitWhatOtherCodeWritesBeforeItsAction) {
    const std::string members =
        R"("variables": [{"name": "n", "type": "int"}, {"name": "x", "type": "int"}], "states": [
        {"name": "A", "exit": "n = 5000", "transitions": [{"on": "go", "if": "n < 5", "do": "x = n * 1000000", "to": "End"}]},
        {"name": "End", "kind": "final"}])";
    EXPECT_THAT(errorsIn(members), ElementsAre("runtime-error"));
}

TEST_F(Proof, OnlyAMachineWithNoOtherStateIsSparedForKeepingCount) {
    const std::string gold = R"("variables": [{"name": "gold", "type": "int"}], )";
    EXPECT_TRUE(isProved(gold + R"("states": [{"name": "Hud", "transitions": [{"on": "coin", "do": "gold++"}]}])"));
    EXPECT_THAT(errorsIn(gold + R"("states": [{"name": "Hud", "entry": "gold++"}])"), ElementsAre("dead-end"));
    EXPECT_THAT(errorsIn(gold + R"("states": [{"name": "Intro", "transitions": [{"to": "Stuck"}]},
        {"name": "Stuck", "transitions": [{"on": "coin", "do": "gold++"}]}])"),
                ElementsAre("dead-end"));
}

} // namespace stateyard::test
