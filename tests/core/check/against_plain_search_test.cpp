// Each shortcut is held to the plain search of every value, which another test holds to brute force.
#include "core/check/abstract_proof.h"
#include "core/check/plain_search.h"
#include "core/check/play_findings.h"
#include "core/check/symbolic_findings.h"
#include "tests/core/check/reference/brute_force.h"
#include "tests/core/check/reference/numeric_machine.h"
#include "tests/core/check/reference/wired_level.h"
#include "tests/core/check/replay.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

template <std::string (*members)(std::uint32_t)>
reference::CheckedMachine withoutParts(std::uint32_t seed) {
    return {members(seed), {}, {}};
}

class AgainstPlainSearch : public testing::TestWithParam<reference::CheckedMachine (*)(std::uint32_t)> {
protected:
    static LintRules errorsIn(const std::vector<check::Finding>& findings) {
        LintRules rules;
        for (const check::Finding& finding : findings) {
            if (finding.isError())
                rules.insert(*finding.problem.rule);
        }
        return rules;
    }

    // For more machines than the usual, set STATEYARD_MACHINES.
    void forEachMachine(std::uint32_t usual, const std::function<void()>& compare) {
        // These have a hundred mixes of inputs in each step.
        usual /= GetParam() == withoutParts<reference::numericMachine> ? 3 : 1;
        const char* given = std::getenv("STATEYARD_MACHINES");
        for (std::uint32_t seed = 0; seed < (given != nullptr ? std::stoul(given) : usual) && !HasFailure(); ++seed) {
            const reference::CheckedMachine drawn = GetParam()(seed);
            SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + drawn.text());
            machine = machineOf(drawn.members, drawn.parts);
            program = loadWhole(machine).program;
            truth = search({.keepsEveryValue = true});
            exact = *explore::instrument(machine);
            if (truth.completeness.isComplete())
                compare();
        }
    }

    check::Verdict search(const explore::Assumptions& assumptions, const explore::SearchGoal& goal = {}) const {
        return check::searchPlainly({machine, *explore::instrument(machine, assumptions), assumptions}, control, goal)
            .verdict;
    }

    void expectRealErrors(const std::vector<check::Finding>& findings) {
        for (const check::Finding& finding : findings) {
            if (!finding.isError())
                continue;
            ++errors;
            EXPECT_THAT(errorsIn(truth.findings), testing::Contains(*finding.problem.rule)) << finding.problem.message;
            const Replay replay(program, *finding.way);
            Instance end = replay.simulation.instance();
            EXPECT_TRUE(finding.problem.rule != LintRule::RuntimeError || replay.says(finding.problem.message));
            EXPECT_TRUE(finding.problem.rule != LintRule::Invariant || !compile::brokenInvariants(end).empty());
        }
    }

    const explore::SearchControl control{.time = std::chrono::minutes(5)};
    Machine machine;
    std::shared_ptr<const Program> program;
    explore::InstrumentedMachine exact;
    check::Verdict truth;
    int errors = 0;
};

TEST_P(AgainstPlainSearch, ValuesThatStandForOthersGiveTheSameErrors) {
    forEachMachine(150, [this] {
        const check::Verdict verdict = search({});
        ASSERT_TRUE(verdict.completeness.isComplete());
        // A counter that is past its last constant no longer counts as changing.
        LintRules found = errorsIn(verdict.findings);
        if (!exact.counters.empty() && !errorsIn(truth.findings).contains(LintRule::DeadEnd))
            found.erase(LintRule::DeadEnd);
        EXPECT_EQ(found, errorsIn(truth.findings));
        EXPECT_EQ(verdict.unreachable, truth.unreachable);
        errors += static_cast<int>(found.size());
    });
    EXPECT_GT(errors, 20);
}

TEST_P(AgainstPlainSearch, AGraphWithoutItsEdgesGivesTheSameErrors) {
    forEachMachine(150, [this] {
        const check::Verdict verdict = search({.keepsEveryValue = true}, {.edgeLimits = {0, 0}});
        ASSERT_TRUE(verdict.completeness.isComplete());
        EXPECT_EQ(errorsIn(verdict.findings), errorsIn(truth.findings));
        for (const check::Finding& finding : verdict.findings) {
            const auto isAlike = [&](const check::Finding& one) {
                return one.problem.rule == finding.problem.rule && one.problem.place == finding.problem.place;
            };
            EXPECT_TRUE(truth.hasMore || std::ranges::any_of(truth.findings, isAlike)) << finding.problem.message;
        }
        expectRealErrors(verdict.findings);
    });
    EXPECT_GT(errors, 20);
}

TEST_P(AgainstPlainSearch, DecisionDiagramsFindTheSameSituationsAndErrors) {
    forEachMachine(150, [this] {
        const auto verdict = check::checkSymbolically(machine, {.keepsEveryValue = true}, control);
        ASSERT_TRUE(verdict);
        EXPECT_THAT(verdict->completeness.limitations, testing::IsEmpty());
        EXPECT_EQ(verdict->completeness.situations, truth.completeness.situations);
        EXPECT_EQ(verdict->unreachable, truth.unreachable);
        expectRealErrors(verdict->findings);
        std::vector<check::Finding> wanted = truth.findings;
        // A fault of the start is left to the plain search.
        std::erase_if(wanted, [&](const check::Finding& one) {
            return one.problem.rule == LintRule::RuntimeError && Replay(program, *one.way).steps == 0;
        });
        EXPECT_THAT(errorsIn(verdict->findings), testing::IsSupersetOf(errorsIn(wanted)));
    });
    EXPECT_GT(errors, 20);
}

TEST_P(AgainstPlainSearch, AnAbstractionRulesOutOnlyWhatCannotHappen) {
    std::map<LintRule, int> proofs;
    forEachMachine(150, [&] {
        for (const double mostValuesFollowed : {1.0, 10.0, explore::everyInt}) {
            const auto proof = check::proveByAbstraction(machine, exact, {}, control, {&mostValuesFollowed, 1});
            if (!proof)
                continue;
            for (const LintRule rule : proof->ruledOut) {
                EXPECT_FALSE(errorsIn(truth.findings).contains(rule)) << nameOf(rule);
                ++proofs[rule];
            }
            EXPECT_THAT(truth.unreachable, testing::IsSupersetOf(proof->unreachable));
            expectRealErrors(proof->findings);
        }
    });
    for (const LintRule rule : {LintRule::RuntimeError, LintRule::SoftLock, LintRule::DeadEnd})
        EXPECT_GT(proofs[rule], 0) << nameOf(rule);
}

TEST_P(AgainstPlainSearch, RandomPlayFindsNearlyAllFaultsOfSmallMachinesAndNoOthers) {
    int real = 0;
    int missed = 0;
    forEachMachine(25, [&] {
        const auto findings =
            check::findingsOf(exact.sources.whole(machine), exact, explore::playAtRandom(exact, control));
        expectRealErrors(findings);
        for (const LintRule rule : {LintRule::RuntimeError, LintRule::Invariant}) {
            real += errorsIn(truth.findings).contains(rule) ? 1 : 0;
            missed += errorsIn(truth.findings).contains(rule) && !errorsIn(findings).contains(rule) ? 1 : 0;
        }
    });
    EXPECT_LE(50 * missed, real);
}

// Every second one has a collection.
std::string smallMachineOfAnyKind(std::uint32_t seed) {
    return reference::smallMachine(seed / 2 + (seed % 2 == 0 ? 0 : reference::firstSeedWithCollection));
}

// With an ending, and in every second one a state that must stay within reach.
std::string wideMachineWithGoals(std::uint32_t seed) {
    const std::string members =
        replaced(reference::wideMachine(seed), R"("name": "C1")", R"("name": "C1", "ending": true)");
    return seed % 2 == 0 ? members : replaced(members, R"("name": "B1")", R"("name": "B1", "staysReachable": true)");
}

const auto nameOfFamily = [](const auto& one) {
    return std::array{"Small", "Numeric", "Wide", "Goals", "Racing", "Objects"}[one.index];
};
INSTANTIATE_TEST_SUITE_P(Machines, AgainstPlainSearch,
                         testing::Values(withoutParts<smallMachineOfAnyKind>, withoutParts<reference::numericMachine>,
                                         withoutParts<reference::wideMachine>, withoutParts<wideMachineWithGoals>,
                                         withoutParts<reference::racingMachine>, reference::wiredLevel),
                         nameOfFamily);

} // namespace stateyard::test
