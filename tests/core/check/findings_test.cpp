// What makes a finding one that a designer can act on: its headline, its group, its variables and its fixes.
#include "core/check/check.h"
#include "core/check/lint.h"
#include "core/check/quick_fix.h"
#include "core/edit/extract_machine.h"
#include "core/edit/grouping.h"
#include "stateyard/stateyard.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::IsEmpty;

class Findings : public testing::Test {
protected:
    // The headlines of each group, on one line.
    std::vector<std::string> groupsOf(const Machine& machine) {
        verdict = *check::check(machine, {.time = std::chrono::minutes(4)});
        std::vector<std::string> lines;
        for (const auto& group : verdict.groups()) {
            std::string& line = lines.emplace_back();
            for (const check::Finding* finding : group)
                line += (line.empty() ? "" : " | ") + finding->headline;
        }
        return lines;
    }

    static std::vector<Problem> loopsIn(const Machine& machine) {
        std::vector<Problem> warnings = check::lint(machine, compile::compile(machine));
        std::erase_if(warnings, [](const Problem& warning) { return warning.rule != LintRule::EventlessCycle; });
        return warnings;
    }

    static Machine dying(const std::string& guard, const std::string& dead) {
        return machineOf(
            R"~("variables": [{"name": "health", "type": "int", "initial": 1, "min": 0, "max": 1, "clamp": true}, {"name": "fled", "type": "bool"}],
            "functions": [{"name": "play"}, {"name": "isDown", "returns": "bool", "body": "return health <= 0"}, {"name": "heal", "body": "health++"}],
            "states": [{"name": "Alive", "transitions": [{"on": "hit", "do": "health -= 1"}]}, {"name": "Dead")~" +
            dead + R"~(}],
            "transitions": [{"if": ")~" +
            guard + R"~(", "to": "Dead"}, {"on": "respawn", "do": "health = 1", "to": "Alive"}])~");
    }

    check::Verdict verdict;
};

TEST_F(Findings, EveryWayIntoOnePitIsOneGroup) {
    EXPECT_THAT(groupsOf(machineOf(R"("states": [
        {"name": "Hall", "transitions": [{"on": "walk", "to": "Yard"}, {"on": "jump", "to": "Pit"}, {"on": "leave", "to": "Out"}]},
        {"name": "Yard", "transitions": [{"on": "walk", "to": "Hall"}, {"on": "jump", "to": "Pit"}, {"on": "swim", "to": "Lake"}]},
        {"name": "Pit"}, {"name": "Lake"}, {"name": "Out", "kind": "final"}])")),
                ElementsAre("Dead end: Pit | Soft-lock: Hall → Pit | Soft-lock: Yard → Pit",
                            "Dead end: Lake | Soft-lock: Yard → Lake"));
}

TEST_F(Findings, WhatABlockedArrowCutsOffIsGroupedUnderIt) {
    EXPECT_THAT(
        groupsOf(machineOf(R"("variables": [{"name": "key", "type": "bool"}], "states": [
        {"name": "Hall", "transitions": [{"on": "open", "if": "key", "to": "Vault"}, {"on": "leave", "to": "Out"}]},
        {"name": "Vault", "transitions": [{"on": "climb", "to": "Roof"}]}, {"name": "Roof", "transitions": [{"on": "leave", "to": "Out"}]},
        {"name": "Attic"}, {"name": "Out", "kind": "final"}])")),
        ElementsAre("Never taken: Hall → Vault | Never entered: Vault | Never entered: Roof", "Never entered: Attic"));
}

TEST_F(Findings, OneFaultInAUsedMachineIsOneGroupForAllItsUses) {
    const Parts parts{{"jar", R"("variables": [{"name": "n", "type": "int", "max": 1}], "events": [{"name": "add"}],
        "states": [{"name": "Open", "transitions": [{"on": "add", "do": "n += 1"}]}])"}};
    EXPECT_THAT(
        groupsOf(machineOf(
            R"("kind": "parallel", "silence": "dead-end", "states": [{"name": "A", "use": "jar.machine.json", "object": true},
                                      {"name": "B", "use": "jar.machine.json", "object": true}])",
            parts)),
        ElementsAre("Run-time error: A/Open (A.add) | Run-time error: B/Open (B.add)"));
}

TEST_F(Findings, OnlyTheVariablesThatKeepThePlayerStuckAreNamed) {
    groupsOf(machineOf(
        R"~("variables": [{"name": "hat", "type": "bool"}, {"name": "rope", "type": "bool"}, {"name": "song", "type": "bool"}], "states": [
        {"name": "Hall", "transitions": [{"on": "dress", "do": "hat = !hat"}, {"on": "sing", "if": "hat", "do": "song = !song"}, {"on": "take", "do": "rope = true"},
                                         {"on": "jump", "to": "Pit"}, {"on": "leave", "if": "song", "to": "Out"}]},
        {"name": "Pit", "transitions": [{"on": "climb", "if": "rope", "to": "Hall"}]}, {"name": "Out", "kind": "final"}])~"));
    ASSERT_EQ(verdict.findings.size(), 2U);
    for (const check::Finding& finding : verdict.findings)
        EXPECT_THAT(finding.problem.message, testing::EndsWith(": the machine is in Pit, rope is false"));
}

TEST_F(Findings, ASoftLockSaysWhatTheBagHeldBeforeIt) {
    groupsOf(machineOf(
        R"~("enums": {"Item": ["key"]}, "variables": [{"name": "bag", "type": "Set<Item>", "initial": ["key"]}], "states": [
        {"name": "Hall", "transitions": [{"on": "drop", "do": "bag.delete('key')"}, {"on": "leave", "if": "bag.has('key')", "to": "Out"}]}, {"name": "Out", "kind": "final"}])~"));
    EXPECT_THAT(verdict.findings.at(0).problem.message,
                testing::EndsWith("bag is []; one step earlier, bag is ['key']"));
}

TEST_F(Findings, AGuardWithoutBracketsAndUsesWithoutArrowsHaveFixes) {
    const auto fixFirst = [](Machine machine, const Problem& problem) {
        edit::makeEdit(machine, check::quickFixesFor(machine, problem).at(0).apply);
        return machine;
    };
    const Machine typed = machineOf(
        R"("variables": [{"name": "hp", "type": "int"}], "states": [{"name": "A", "transitions": [{"on": "hp <= 0", "to": "B"}]}, {"name": "B"}])");
    const Machine guarded = fixFirst(typed, compile::compile(typed).problems.at(0));
    EXPECT_TRUE(guarded[guarded.allTransitions().front()].isEventless());
    EXPECT_EQ(guarded[guarded.allTransitions().front()].guard, "hp <= 0");

    const Machine crowd = machineOf(
        R"("states": [{"name": "Orc", "use": "foe.machine.json"}, {"name": "Troll", "use": "foe.machine.json"}])",
        Parts{{"foe", R"("states": [{"name": "Idle"}])"}});
    const std::vector<Problem> warnings = check::lint(crowd, compile::compile(crowd));
    const auto noWayIn = std::ranges::find(warnings, LintRule::NoWayIn, &Problem::rule);
    ASSERT_NE(noWayIn, warnings.end());
    EXPECT_EQ(fixFirst(crowd, *noWayIn)[rootState].kind, StateKind::Parallel);
}

TEST_F(Findings, AnEndingIsNeitherADeadEndNorASoftLockAndTheMachineRunsOn) {
    Machine machine = machineOf(R"("states": [
        {"name": "Quest", "states": [{"name": "Asked", "transitions": [{"on": "give", "to": "Won"}, {"on": "die", "to": "Lost"}]}, {"name": "Won"}]},
        {"name": "Lost", "kind": "final"}])");
    EXPECT_THAT(groupsOf(machine), ElementsAre("Dead end: Won | Soft-lock: Asked → Won"));
    for (const check::Finding& finding : verdict.findings)
        EXPECT_EQ(check::quickFixesFor(machine, finding.problem).at(0).title, "This is an ending");
    edit::makeEdit(machine, check::quickFixesFor(machine, verdict.findings[0].problem).at(0).apply);
    EXPECT_THAT(groupsOf(machine), IsEmpty());
    EXPECT_TRUE(verdict.isProved());
    EXPECT_THAT(check::lint(machine, compile::compile(machine)), IsEmpty());
    const Host host(compile::compile(machine).program);
    Instance instance(host);
    instance.start();
    instance.send("give");
    EXPECT_FALSE(instance.isFinished());
}

TEST_F(Findings, WithAnEndingALoopThatCannotReachItIsASoftLock) {
    EXPECT_THAT(
        groupsOf(machineOf(
            R"("states": [{"name": "Asked", "transitions": [{"on": "give", "to": "Won"}, {"on": "stray", "to": "Left"}]},
        {"name": "Won", "ending": true}, {"name": "Left", "transitions": [{"on": "walk", "to": "Right"}]}, {"name": "Right", "transitions": [{"on": "walk", "to": "Left"}]}])")),
        ElementsAre("Soft-lock: Asked → Left"));
}

TEST_F(Findings, AnEndingThatIsOnlyPassedThroughIsReached) {
    for (const char* kind : {"", R"("kind": "choice", )"}) {
        EXPECT_THAT(groupsOf(machineOf(R"("states": [{"name": "Menu", "transitions": [{"on": "play", "to": "Play"}]},
            {"name": "Play", "transitions": [{"on": "win", "to": "Won"}, {"on": "fall", "to": "Pit"}]}, {"name": "Pit"},
            {"name": "Won", )" + std::string(kind) +
                                       R"("ending": true, "transitions": [{"to": "Menu"}]}])")),
                    ElementsAre("Dead end: Pit | Soft-lock: Play → Pit"));
    }
}

TEST_F(Findings, UngroupingKeepsAnEndingAndNoEditDropsAGoal) {
    Machine machine = machineOf(R"("states": [{"name": "Play", "transitions": [{"on": "win", "to": "Won"}]},
        {"name": "Won", "ending": true, "caption": "the end", "states": [{"name": "Credits"}]}])");
    const StateHandle won = machine[rootState].children.back();
    const StateHandle credits = machine[won].children.front();
    EXPECT_THAT(edit::whyNotExtract(machine, {machine[rootState].children, "All", "all.machine.json"}).value_or(""),
                testing::HasSubstr("'Won' is an ending"));
    machine.states[won].staysReachable = true;
    EXPECT_THAT(edit::whyNotUngroup(machine, won).value_or(""), testing::HasSubstr("must always stay reachable"));
    machine.states[won].staysReachable = false;
    edit::makeEdit(machine, [&](edit::Draft& draft) { edit::ungroup(draft, won); });
    EXPECT_THAT(groupsOf(machine), IsEmpty());
    EXPECT_EQ(machine[credits].note, "the end");
}

TEST_F(Findings, TheEndingOfAUsedMachineDoesNotEndItsHolder) {
    const Parts parts{
        {"quest",
         R"("states": [{"name": "Asked", "transitions": [{"on": "give", "to": "Won"}]}, {"name": "Won", "ending": true}])"}};
    groupsOf(machineOf(R"("states": [{"name": "Errand", "use": "quest.machine.json"}])", parts));
    EXPECT_TRUE(verdict.hasErrors());
}

TEST_F(Findings, AnAnyStateRuleThatEntersItsTargetForEverIsWarnedOfAndEachFixEndsIt) {
    for (const char* guard : {"health <= 0", "isDown()", "fled || health <= 0"}) {
        for (const char* dead : {"", R"~(, "entry": "play(); log(health)")~"}) {
            const Machine broken = dying(guard, dead);
            EXPECT_THAT(groupsOf(broken), testing::Contains(testing::HasSubstr("Endless loop")));
            ASSERT_EQ(loopsIn(broken).size(), 1U) << guard << dead;
            const std::vector<check::QuickFix> fixes = check::quickFixesFor(broken, loopsIn(broken).front());
            ASSERT_EQ(fixes.size(), 2U);
            for (const check::QuickFix& fix : fixes) {
                Machine fixed = broken;
                edit::makeEdit(fixed, fix.apply);
                EXPECT_THAT(loopsIn(fixed), IsEmpty()) << fix.title;
                EXPECT_THAT(groupsOf(fixed), testing::Not(testing::Contains(testing::HasSubstr("Endless loop"))))
                    << fix.title;
                EXPECT_THAT(verdict.unreachable, IsEmpty());
            }
        }
    }
}

TEST_F(Findings, AnAnyStateRuleThatItsTargetTurnsOffIsNoLoop) {
    for (const char* dead : {R"(, "entry": "health = 1")", R"~(, "entry": "heal()")~", R"(, "kind": "final")"})
        EXPECT_THAT(loopsIn(dying("isDown()", dead)), IsEmpty()) << dead;
}

TEST_F(Findings, NorIsOneThatOtherCodeOnItsWayTurnsOff) {
    for (
        const char* members :
        {R"~("kind": "parallel", "states": [{"name": "Life", "states": [{"name": "Alive"}, {"name": "Dead"}]}, {"name": "Body", "entry": "hp = 1"}], "transitions": [)~",
         R"~("states": [{"name": "Alive", "exit": "hp = 1"}, {"name": "Dead"}], "transitions": [)~",
         R"~("states": [{"name": "Alive"}, {"name": "Dead"}], "transitions": [{"if": "In('Dead')", "do": "hp = 1", "to": "Alive"}, )~"})
        EXPECT_THAT(loopsIn(machineOf(R"("variables": [{"name": "hp", "type": "int"}], )" + std::string(members) +
                                      R"({"if": "hp <= 0", "to": "Dead"}])")),
                    IsEmpty())
            << members;
}

} // namespace stateyard::test
