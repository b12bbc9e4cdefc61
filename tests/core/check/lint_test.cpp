#include "core/check/lint.h"
#include "core/check/quick_fix.h"
#include "core/format/machine_file.h"
#include "core/model/state_names.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

std::string placesWith(LintRule rule, std::string_view members) {
    const Machine machine = machineOf(members);
    const compile::Compilation compilation = compile::compile(machine);
    if (!compilation.program)
        return compilation.problems.front().message;
    std::string places;
    for (const Problem& problem : check::lint(machine, compilation)) {
        if (problem.rule == rule)
            places += (places.empty() ? "" : "; ") + describe(machine, StateNames(machine), problem.place);
    }
    return places;
}

std::string inStates(LintRule rule, std::string_view states) {
    return placesWith(rule, R"("variables": [{"name": "n", "type": "int"}], "states": [)" + std::string(states) + "]");
}

std::vector<Problem> warningsOf(const Machine& machine, LintRule rule) {
    std::vector<Problem> warnings = check::lint(machine, compile::compile(machine));
    std::erase_if(warnings, [&](const Problem& one) { return one.rule != rule || isSilenced(machine, one); });
    return warnings;
}

} // namespace

TEST(Lint, NoWayInFollowsInitialStatesRegionsAndHistory) {
    EXPECT_EQ(inStates(LintRule::NoWayIn, R"({"name": "A", "transitions": [{"on": "go", "to": "Deep"}]},
        {"name": "P", "kind": "parallel", "states": [{"name": "L", "states": [{"name": "L1"}, {"name": "Deep"}]}, {"name": "R"}]},
        {"name": "Island", "states": [{"name": "X", "transitions": [{"on": "go", "to": "A"}]}]})"),
              "state 'Island'");
    EXPECT_EQ(inStates(LintRule::NoWayIn, R"({"name": "A", "transitions": [{"on": "go", "to": "H"}]},
        {"name": "G", "states": [{"name": "Skipped"}, {"name": "Default"}, {"name": "H", "kind": "history", "transitions": [{"to": "Default"}]}]})"),
              "state 'G/Skipped'");
}

TEST(Lint, NoWayOutSparesMainLoopsRegionsAndWhatAParentLeaves) {
    const std::string loop = R"({"name": "Boot", "transitions": [{"on": "go", "to": "A"}@]},
        {"name": "A", "transitions": [{"on": "go", "to": "B"}]}, {"name": "B", "transitions": [{"on": "go", "to": "A"}]})";
    EXPECT_EQ(inStates(LintRule::NoWayOut, replaced(loop, "@", "")), "");
    EXPECT_EQ(inStates(LintRule::NoWayOut, replaced(loop, "@", R"(, {"on": "quit", "to": "End"})") +
                                               R"(, {"name": "End", "kind": "final"})"),
              "state 'A'");
    EXPECT_EQ(inStates(LintRule::NoWayOut, R"({"name": "A", "transitions": [{"on": "go", "to": "B"}]}, {"name": "B"})"),
              "state 'B'");
    EXPECT_EQ(inStates(LintRule::NoWayOut, R"({"name": "Only"})"), "");
    EXPECT_EQ(inStates(LintRule::NoWayOut,
                       R"({"name": "P", "kind": "parallel", "transitions": [{"on": "quit", "to": "End"}], "states": [
        {"name": "L", "states": [{"name": "Poor", "transitions": [{"on": "find", "to": "Rich"}]}, {"name": "Rich"}]}, {"name": "R"}]},
        {"name": "End", "kind": "final"})"),
              "");
}

TEST(Lint, ATransitionIsShadowedOnlyIfAnEarlierOneAlwaysWins) {
    for (const auto& [transitions, isShadowed] : std::map<std::string, bool>{
             {R"({"on": "hit"}, {"on": "hit", "if": "n > 0"})", true},
             {R"({"on": "hit"}, {"on": ["hit.fire", "hit.ice"]})", true},
             {R"({"on": "*"}, {"on": "hit"})", true},
             {R"({"on": "hit", "if": "n > 0"}, {"on": "hit", "if": "n > 0"})", true},
             {R"({"to": "A"}, {"if": "n > 0"})", true},
             {R"({"on": "hit.fire"}, {"on": "hit"})", false},
             {R"({"on": "hit"}, {"on": ["hit", "hitch"]})", false},
             {R"({"on": "hit", "if": "n > 0"}, {"on": "hit"})", false},
             {R"({"on": "hit", "if": "random() < 0.5"}, {"on": "hit", "if": "random() < 0.5"})", false},
             {R"({"every": "1s"}, {"every": "1s"})", false}})
        EXPECT_EQ(inStates(LintRule::Shadowed, R"({"name": "A", "transitions": [)" + transitions + "]}")
                      .starts_with("state 'A', transition 2"),
                  isShadowed)
            << transitions;
}

TEST(Lint, AnEventlessCycleIsSuspectUnlessSomethingCanBreakIt) {
    for (const auto& [there, back, isSuspect] :
         std::vector<std::tuple<std::string, std::string, bool>>{{R"("do": "n++")", R"("note": "")", true},
                                                                 {R"("if": "n > 0")", R"("note": "")", true},
                                                                 {R"("if": "n > 0")", R"("if": "n > 0")", true},
                                                                 {R"("if": "n > 0")", R"("if": "n <= 0")", false},
                                                                 {R"("if": "n > 0")", R"("do": "n--")", false},
                                                                 {R"("if": "random() < 0.5")", R"("note": "")", false},
                                                                 {R"("on": "go")", R"("note": "")", false}}) {
        const std::string states = replaced(replaced(R"({"name": "A", "transitions": [{"to": "B", #}]},
            {"name": "B", "states": [{"name": "In"}], "transitions": [{"to": "A", @}]})",
                                                     "#", there),
                                            "@", back);
        EXPECT_EQ(inStates(LintRule::EventlessCycle, states).starts_with("state"), isSuspect) << states;
    }
}

TEST(Lint, WhatOnlyTheStageOrAFamilyUsesIsUsed) {
    EXPECT_EQ(placesWith(LintRule::Unused, R"("enums": {"Key": ["a"], "Spare": ["b"]},
        "variables": [{"name": "shown", "type": "Key"}, {"name": "idle", "type": "int"}],
        "events": [{"name": "hit.fire"}, {"name": "never"}], "functions": [{"name": "uncalled"}],
        "states": [{"name": "A", "transitions": [{"on": "hit"}]}], "stage": {"items": [{"kind": "text", "text": "=shown"}]})"),
              "enum 'Spare'; variable 'idle'; event 'never'; function 'uncalled'");
}

TEST(Lint, EachQuickFixAndSilencingRemovesItsWarning) {
    const std::string members =
        R"~("variables": [{"name": "n", "type": "int"}, {"name": "idle", "type": "int"}], "states": [
        {"name": "A", "entry": "raise('jmup')", "transitions": [{"on": "jump", "to": "Fork"}, {"on": "jump", "if": "n > 0", "to": "B"}]},
        {"name": "Fork", "kind": "choice", "transitions": [{"if": "n > 0", "to": "A"}, {"if": "n < 0", "to": "B"}]}, {"name": "B"}])~";
    for (const auto& [rule, title] : std::map<LintRule, std::string>{{LintRule::NoWayOut, "This is an ending"},
                                                                     {LintRule::Shadowed, "Try it first"},
                                                                     {LintRule::NoFallback, "Remove the last guard"},
                                                                     {LintRule::UnhandledEvent, "Change it to 'jump'"},
                                                                     {LintRule::Unused, "Remove it"}}) {
        Machine fixed = machineOf(members);
        const Problem warning = warningsOf(fixed, rule).at(0);
        const check::QuickFix fix = check::quickFixesFor(fixed, warning).at(0);
        EXPECT_EQ(fix.title, title);
        edit::makeEdit(fixed, fix.apply);
        EXPECT_TRUE(compile::compile(fixed).program && warningsOf(fixed, rule).empty()) << title;

        Machine silenced = machineOf(members);
        edit::makeEdit(silenced, [&](edit::Draft& draft) {
            check::setSilenced(draft, warning.place.element, *warning.rule, true);
        });
        EXPECT_TRUE(warningsOf(*format::readMachine(format::writeMachine(silenced)), rule).empty()) << title;
    }
}

TEST(Lint, SilencingWhatCannotBeIsRefused) {
    EXPECT_THAT(format::readMachine(machineText(R"("states": [{"name": "A", "silence": ["unused", "no-way-ot"]}])"))
                    .error()
                    .message,
                testing::EndsWith("'no-way-ot' is not a warning that can be silenced; did you mean 'no-way-out'?"));
}

} // namespace stateyard::test
