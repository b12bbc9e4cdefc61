#include "core/check/lint.h"
#include "core/check/solve.h"
#include "core/format/machine_file.h"
#include "core/model/state_names.h"
#include "runtime/vm/private_access.h"
#include "tests/core/check/replay.h"
#include "tests/support/machine_text.h"
#include "tests/support/puzzles.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

check::Solutions waysTo(const Machine& machine, std::string_view state, check::SolveQuery query = {{}, true}) {
    query.target = *StateNames(machine).find(state, rootState);
    return *check::solve(machine, query, {.time = std::chrono::minutes(4)});
}

} // namespace

TEST(Solver, TheRiverRulesUnfoldIntoTheTwoClassicPaths) {
    const check::Solutions solutions =
        waysTo(*format::readMachine(sourceFile("samples/river-crossing/river-rules.machine.json")), "Solved");
    EXPECT_THAT(solutions.ways, ElementsAre(SizeIs(7), SizeIs(7)));
    const Machine& unfolded = solutions.unfolded.value();
    EXPECT_EQ(unfolded[rootState].children.size(), 10U);
    EXPECT_EQ(unfolded.allTransitions().size(), 19U);
    EXPECT_THAT(waysTo(unfolded, "Solved").ways, testing::UnorderedElementsAreArray(solutions.ways));
}

TEST(Solver, HanoiTakesItsKnownNumberOfMoves) {
    EXPECT_THAT(waysTo(machineOf(hanoiMachine(8)), "Solved").ways, ElementsAre(SizeIs(255)));
}

TEST(Solver, AllWaysStopAtTheNumberAskedFor) {
    const Machine machine = machineOf(switchesMachine(4));
    check::SolveQuery query{"In('Switch0/On') && In('Switch1/On') && In('Switch2/On') && In('Switch3/On')", true, 24};
    EXPECT_THAT(check::solve(machine, query, {})->ways, SizeIs(24));
    EXPECT_FALSE(check::solve(machine, query, {})->hasMore);
    query.maxSolutions = 23;
    EXPECT_TRUE(check::solve(machine, query, {})->hasMore);
}

TEST(Solver, AWideFieldGivesAWayForEachValueUpToTheMostWanted) {
    const check::Solutions solutions = waysTo(
        machineOf(R"("events": [{"name": "dial", "fields": [{"name": "n", "type": "int", "min": 0, "max": 99000}]}],
        "states": [{"name": "A", "transitions": [{"on": "dial", "if": "event.n > 50000", "to": "B"}]}, {"name": "B"}])"),
        "B");
    ASSERT_THAT(solutions.ways, SizeIs(1000));
    EXPECT_THAT(solutions.ways.back(), ElementsAre("send dial n=51000"));
    EXPECT_TRUE(solutions.hasMore);
}

TEST(Solver, AGuardMayAskForAVariableThatNothingElseReadsOrForAnInput) {
    const Machine machine =
        machineOf(R"("variables": [{"name": "score", "type": "int"}, {"name": "lit", "type": "bool", "input": true}],
        "states": [{"name": "A", "transitions": [{"on": "coin", "do": "score += 1"}, {"every": "2s", "do": "score += 5"}]}])");
    EXPECT_THAT(check::solve(machine, {"score == 10 && lit"}, {})->ways,
                ElementsAre(ElementsAre("wait 2s", "wait 2s", "set lit=true")));
    EXPECT_THAT(check::solve(machine, {"score == 0"}, {})->ways, ElementsAre(explore::ScenarioLines()));
    EXPECT_EQ(check::solve(machine, {"scor > 1"}, {}).error(),
              "the condition, column 1: unknown variable 'scor'; did you mean 'score'?");
}

TEST(Solver, AHintBeginsWithTheTimeThatIsLeft) {
    const std::string members = R"("states": [{"name": "A", "transitions": [{"on": "go", "to": "B"}]},
        {"name": "B", "transitions": [{"after": "3s", "to": "Fork"}]}, {"name": "Fork", "kind": "choice", "transitions": [{"to": "C"}]}, {"name": "C"}])";
    const Replay past(programOf(members), {"send go", "wait 1.2s"});
    const auto words = vm::wordsOf(past.simulation.instance());
    const check::SolveQuery fromThere{.target = {}, .from = {words.begin(), words.end()}};
    EXPECT_THAT(waysTo(machineOf(members), "C", fromThere).ways, ElementsAre(ElementsAre("wait 1.8s")));
    const check::Solutions back = waysTo(machineOf(members), "A", fromThere);
    EXPECT_TRUE(back.ways.empty() && back.completeness.isComplete() && !back.passingThrough);
    const check::Solutions fork = waysTo(machineOf(members), "Fork");
    EXPECT_TRUE(fork.ways.empty());
    EXPECT_EQ(fork.passingThrough, (explore::ScenarioLines{"send go", "wait 3s"}));
}

} // namespace stateyard::test
