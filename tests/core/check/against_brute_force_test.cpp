#include "core/check/check.h"
#include "core/check/solve.h"
#include "core/compile/compiler.h"
#include "core/simulate/coverage.h"
#include "runtime/vm/private_access.h"
#include "tests/core/check/reference/brute_force.h"
#include "tests/core/check/reference/wired_level.h"
#include "tests/core/check/replay.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

constexpr std::uint32_t machinesABatch = 200;

class AgainstBruteForce : public testing::TestWithParam<std::uint32_t> {
protected:
    // For more machines than the usual, set STATEYARD_MACHINES.
    void tryBatch(const std::function<reference::CheckedMachine(std::uint32_t)>& make,
                  const std::vector<std::string>& states) {
        const char* given = std::getenv("STATEYARD_MACHINES");
        const std::uint32_t end = GetParam() + (given != nullptr ? std::stoul(given) : machinesABatch);
        for (std::uint32_t seed = GetParam(); seed < end && !HasFailure(); ++seed) {
            drawn = make(seed);
            SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + drawn.text());
            tryMachine();
            for (const std::string& state : states)
                compareWaysTo(*compilation.program->findState(state));
        }
        EXPECT_EQ(seen.size(), 5U) << "some kind of finding never came up";
    }

    void tryMachine() {
        machine = machineOf(drawn.members, drawn.parts);
        compilation = compile::compile(machine);
        verdict = *check::check(machine, {.time = std::chrono::minutes(5)}, true);
        truth = reference::bruteForce(compilation.program, vm::tablesOf(*compilation.program).initialMemory,
                                      verdict.completeness.leftOut, drawn.playerEvents);
        ASSERT_EQ(verdict.completeness.isComplete(), !truth.endlessLoop)
            << testing::PrintToString(verdict.completeness.limitations);
        compareFindings();
        if (!truth.endlessLoop)
            compareWhatIsNeverReached();
        compareCover();
    }

    // The fewest steps among the findings of that kind, each of which must show what it says.
    std::optional<int> nearest(LintRule rule) {
        std::optional<int> least;
        for (const check::Finding& finding : verdict.findings) {
            if (finding.problem.rule != rule)
                continue;
            const Replay replay(compilation.program, *finding.way);
            EXPECT_TRUE(shows(replay, finding.problem))
                << finding.problem.message << testing::PrintToString(*finding.way);
            least = std::min(least.value_or(replay.steps), replay.steps);
            ++seen[rule];
        }
        return least;
    }

    bool shows(const Replay& replay, const Problem& problem) const {
        Instance end = replay.simulation.instance();
        if (problem.rule == LintRule::Invariant)
            return !compile::brokenInvariants(end).empty();
        if (problem.rule > LintRule::Invariant)
            return replay.says(problem.message);
        const reference::Truth later = reference::bruteForce(compilation.program, vm::wordsOf(end),
                                                             verdict.completeness.leftOut, drawn.playerEvents);
        return problem.rule == LintRule::SoftLock ? !later.startCanFinish : !later.startCanChange;
    }

    void compareFindings() {
        EXPECT_EQ(nearest(LintRule::SoftLock), compilation.program->findState("End") ? truth.softLock : std::nullopt);
        EXPECT_EQ(nearest(LintRule::Invariant), truth.brokenInvariant);
        EXPECT_EQ(nearest(LintRule::RuntimeError), truth.fault);
        EXPECT_EQ(nearest(LintRule::EndlessLoop), truth.endlessLoop);
        EXPECT_EQ(nearest(LintRule::DeadEnd), truth.deadEnd);
    }

    void compareWhatIsNeverReached() const {
        const vm::Tables& tables = vm::tablesOf(*compilation.program);
        std::vector<std::string> unreachable;
        for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
            if (!truth.entered[state] && !tables.states[state].isHistory())
                unreachable.push_back(compilation.program->path(StateId{state}));
        }
        EXPECT_EQ(verdict.unreachable, unreachable);
        for (std::uint32_t transition = 0; transition < tables.transitions.size(); ++transition) {
            // The copies of a used machine's transition share one warning.
            const TransitionHandle handle = compilation.sources.transitions[transition];
            if (compilation.sources.isPasted(handle))
                continue;
            const bool isReported = std::ranges::any_of(verdict.findings, [&](const check::Finding& finding) {
                return finding.problem.rule == LintRule::DeadTransition &&
                       finding.problem.place.element == Element(handle);
            });
            EXPECT_EQ(isReported, !truth.taken[transition] && truth.entered[tables.transitions[transition].source]);
        }
    }

    void compareCover() const {
        simulate::Coverage coverage(compilation);
        for (const std::string& scenario : verdict.cover.scenarios) {
            simulate::Simulation simulation(
                compilation.program,
                [](const simulate::Report& report) {
                    EXPECT_NE(report.kind, simulate::Report::Kind::FailedExpectation);
                },
                &coverage);
            const auto read = simulate::readScript(*compilation.program, scenario);
            ASSERT_TRUE(read) << read.error().message << "\n" << scenario;
            const simulate::RunInputs& script = *read;
            std::ranges::for_each(script.setup, [&](const simulate::Command& command) { simulation.apply(command); });
            simulation.start();
            std::ranges::for_each(script.steps, [&](const simulate::Command& command) { simulation.apply(command); });
        }
        for (const TransitionId missed : coverage.transitionsMissed())
            EXPECT_TRUE(!truth.taken[indexOf(missed)] || verdict.cover.scenarios.empty()) << indexOf(missed);
        EXPECT_TRUE(verdict.cover.missed.empty() || truth.endlessLoop);
        EXPECT_EQ(verdict.cover.scenarios.empty(), std::ranges::count(truth.taken, true) == 0);
    }

    void compareWaysTo(StateId state) {
        for (const bool wantsAll : {false, true}) {
            const check::Solutions solutions =
                *check::solve(machine, {compilation.sources[state], wantsAll, 8}, {.time = std::chrono::minutes(5)});
            ASSERT_EQ(solutions.ways.empty(), !truth.resting.contains(state));
            EXPECT_EQ(std::set(solutions.ways.begin(), solutions.ways.end()).size(), solutions.ways.size());
            for (const explore::ScenarioLines& way : solutions.ways) {
                const Replay replay(compilation.program, way);
                EXPECT_TRUE(replay.simulation.instance().isActive(state)) << testing::PrintToString(way);
                EXPECT_EQ(replay.steps, truth.resting.at(state)) << testing::PrintToString(way);
            }
        }
    }

    reference::CheckedMachine drawn;
    Machine machine;
    compile::Compilation compilation;
    reference::Truth truth;
    check::Verdict verdict;
    std::map<LintRule, int> seen;
};

TEST_P(AgainstBruteForce, TheResultsAreEqualAndEveryWayShowsWhatItClaims) {
    tryBatch(
        [](std::uint32_t seed) {
            return reference::CheckedMachine{reference::smallMachine(seed), {}, {"a", "b"}};
        },
        {"L2", "R2", "Side"});
}

class ObjectsAgainstBruteForce : public AgainstBruteForce {};

TEST_P(ObjectsAgainstBruteForce, TheResultsAreEqualAndEveryWayShowsWhatItClaims) {
    tryBatch(reference::wiredLevel, {"Side"});
}

INSTANTIATE_TEST_SUITE_P(Seeds, ObjectsAgainstBruteForce, testing::Values(0U));
INSTANTIATE_TEST_SUITE_P(Seeds, AgainstBruteForce,
                         testing::Range(0U, reference::firstSeedWithCollection + machinesABatch, machinesABatch));

} // namespace stateyard::test
