// Machines with too many situations to list.
#include "core/check/check.h"
#include "tests/core/check/replay.h"
#include "tests/support/levels.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class LargeMachine : public testing::Test {
protected:
    std::vector<LintRule> errorsIn(const std::string& members) {
        verdict = *check::check(machineOf(members), {.time = std::chrono::minutes(4), .megabytes = 100});
        std::erase_if(verdict.findings, [](const check::Finding& one) { return !one.isError(); });
        std::vector<LintRule> rules;
        for (const check::Finding& finding : verdict.findings) {
            rules.push_back(*finding.problem.rule);
            EXPECT_TRUE(rules.back() < LintRule::RuntimeError ||
                        Replay(programOf(members), *finding.way).says(finding.problem.message));
        }
        return rules;
    }

    bool isProved(const std::string& members) { return errorsIn(members).empty() && verdict.isProved(); }

    static std::string quest(const std::string& variables, const std::string& hunt) {
        return R"("variables": [)" + variables + R"(], "states": [{"name": "Hunt", )" + hunt +
               R"(}, {"name": "Done", "kind": "final"}])";
    }

    check::Verdict verdict;
};

TEST_F(LargeMachine, ACounterWithoutALimitIsProvedOrItsSoftLockIsFound) {
    const std::string members = quest(
        R"({"name": "kills", "type": "int"})",
        R"("transitions": [{"on": "kill", "do": "kills += 1"}, {"on": "report", "if": "kills >= 10", "to": "Done"}])");
    EXPECT_TRUE(isProved(members));
    EXPECT_THAT(errorsIn(replaced(members, ">=", "==")), Contains(LintRule::SoftLock));
    EXPECT_EQ(verdict.findings[0].way, explore::ScenarioLines(11, "send kill"));
}

TEST_F(LargeMachine, FloatsThatAreOnlyComparedAreProved) {
    const std::string members =
        quest(R"({"name": "a", "type": "float", "input": true}, {"name": "b", "type": "float", "input": true})",
              R"("transitions": [{"if": "a > 0.5 && a < b && b < 0.51", "to": "Done"}])");
    EXPECT_TRUE(isProved(members));
    EXPECT_THAT(errorsIn(replaced(members, "0.51", "0.5")), Contains(LintRule::SoftLock));
}

TEST_F(LargeMachine, WhatUpdateCodeDecidesIsUndecidedAndTheRestIsProved) {
    const std::string members =
        quest(R"({"name": "stamina", "type": "float", "min": 0, "max": 100, "clamp": true})",
              R"("update": "stamina += 30 * dt", "transitions": [{"if": "stamina > 50", "to": "Done"}])");
    EXPECT_FALSE(isProved(members));
    EXPECT_EQ(check::partialProofOf(verdict), "Proved: no run-time error or endless loop is possible.");
    EXPECT_THAT(
        verdict.completeness.limitations,
        Contains(testing::StartsWith(
            "The soft-locks and the dead ends are undecided because of 'stamina'. To decide them, make it an int")));
    EXPECT_TRUE(isProved(replaced(members, R"([{"if")", R"([{"on": "leave", "to": "Done"}, {"if")")));
}

TEST_F(LargeMachine, ATimerThatKeepsRunningFiresUnlessAnotherKeepsRestartingIt) {
    const std::string members =
        R"~("variables": [{"name": "pace", "type": "float", "initial": 1, "min": 0.1, "max": 0.2, "input": true}], "states": [
        {"name": "Wait", "transitions": [{"after": "1s", "to": "Done"}, {"every": "pace", "do": "log('tick')"}]}, {"name": "Done", "kind": "final"}])~";
    EXPECT_TRUE(isProved(replaced(members, R"("initial": 1)", R"("initial": 0.1)")));
    EXPECT_FALSE(isProved(replaced(replaced(members, R"("initial": 1)", R"("initial": 0.1)"),
                                   R"~("do": "log('tick')")~", R"("to": "Wait")")));
}

TEST_F(LargeMachine, PlayFindsAnErrorThatLiesThousandsOfStepsDeep) {
    const std::string members = quest(
        R"({"name": "heat", "type": "float"}, {"name": "coins", "type": "int", "min": 0, "max": 1500})",
        R"("update": "heat += dt", "transitions": [{"on": "coin", "do": "coins++"}, {"on": "rest", "if": "heat > 2", "do": "heat /= 2"}, {"on": "leave", "to": "Done"}])");
    verdict = *check::check(machineOf(members), {.time = std::chrono::minutes(4), .megabytes = 4});
    ASSERT_TRUE(verdict.hasErrors());
    EXPECT_EQ(verdict.findings[0].way, explore::ScenarioLines(1501, "send coin"));
}

TEST_F(LargeMachine, TheNpcIsProvedAndAFaultInItIsFoundWithAShortScenario) {
    std::string members = sourceFile("tests/workloads/guard.machine.json");
    members = members.substr(members.find(R"("kind")"), members.rfind('}') - members.find(R"("kind")"));
    EXPECT_TRUE(isProved(members));
    EXPECT_THAT(errorsIn(replaced(members, R"("ammo == 0")", R"("ammo == 0 && distance > 5")")),
                ElementsAre(LintRule::RuntimeError));
    EXPECT_LT(verdict.findings.at(0).way->size(), 20);
}

class LargeLevel : public LargeMachine, public testing::WithParamInterface<std::string (*)(int, bool)> {};

TEST_P(LargeLevel, IsProvedAndItsTrapIsFound) {
    EXPECT_TRUE(isProved(GetParam()(30, false)));
    EXPECT_EQ(verdict.completeness.method, explore::Method::DecisionDiagrams);
    EXPECT_GT(verdict.completeness.situations, 5e8);
    const std::string members = GetParam()(30, true);
    ASSERT_THAT(errorsIn(members), Contains(LintRule::SoftLock));
    EXPECT_THAT(Replay(programOf(members), *verdict.findings[0].way).simulation.activePaths(), HasSubstr("Sprung"));
}

const auto nameOfLevel = [](const auto& one) { return std::array{"Levers", "Keys", "Power", "Guard"}[one.index]; };
INSTANTIATE_TEST_SUITE_P(Shapes, LargeLevel, testing::Values(leversLevel, keysLevel, powerLevel, guardLevel),
                         nameOfLevel);

TEST_F(LargeMachine, AnotherRegionCanWriteAVariableBetweenAGuardAndItsAction) {
    EXPECT_THAT(errorsIn(R"("variables": [{"name": "key", "type": "int"}, {"name": "seen", "type": "int"}],
        "events": [{"name": "dial", "fields": [{"name": "v", "type": "int"}]}], "states": [{"name": "Play", "kind": "parallel", "states": [
            {"name": "A", "transitions": [{"on": "hit", "do": "key = 7"}, {"on": "calm", "do": "key = 0"}]},
            {"name": "B", "transitions": [{"on": "hit", "if": "key < 1", "do": "seen = key"}]}],
         "transitions": [{"on": "dial", "if": "event.v == seen && event.v > 0", "to": "Pit"}, {"on": "win", "to": "End"}]},
        {"name": "Pit"}, {"name": "End", "kind": "final"}])"),
                Contains(LintRule::SoftLock));
}

} // namespace stateyard::test
