// What must hold for any two sets of edits to one machine.
#include "core/compare/merge.h"
#include "core/compile/compiler.h"
#include "core/edit/assign_machine.h"
#include "core/format/machine_file.h"
#include "tests/core/compare/random_edits.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using compare::Decision;
using format::writeMachine;
using testing::IsEmpty;

class RandomVersions : public testing::Test {
protected:
    // For more than the usual, set STATEYARD_MACHINES.
    void forEachTriple(const std::function<void()>& check) {
        const char* given = std::getenv("STATEYARD_MACHINES");
        for (std::uint32_t seed = 0; seed < (given != nullptr ? std::stoul(given) : 120) && !HasFailure(); ++seed) {
            base = randomBase(seed);
            ours = randomlyEdited(base, 2 * seed, "ours");
            theirs = randomlyEdited(base, 2 * seed + 1, "theirs");
            SCOPED_TRACE("seed " + std::to_string(seed) + "\nours:\n" + sentencesOf(base, ours) + "theirs:\n" +
                         sentencesOf(base, theirs));
            check();
        }
    }

    static std::string sentencesOf(const Machine& older, const Machine& newer) {
        std::string text;
        const compare::Comparison comparison(older, newer);
        for (const compare::Change& change : comparison.changes())
            text += change.sentence() + "\n";
        return text;
    }

    static std::string withoutIds(Machine machine) {
        for (const StateHandle state : machine.subtree())
            machine.states[state].id.clear();
        for (const TransitionHandle transition : machine.allTransitions())
            machine.transitions[transition].id.clear();
        for (Variable& variable : machine.declarations.variables)
            variable.id.clear();
        return writeMachine(machine);
    }

    static std::set<std::string> tagsIn(const Machine& machine) {
        const std::string text = withoutIds(machine);
        std::set<std::string> tags;
        for (const char* start : {"<s", "<t", "<ours"}) {
            for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at + 1))
                tags.insert(text.substr(at, text.find('>', at) + 1 - at));
        }
        return tags;
    }

    static std::set<std::string> without(std::set<std::string> tags, const std::set<std::string>& others) {
        std::erase_if(tags, [&](const std::string& tag) { return others.contains(tag); });
        return tags;
    }

    static bool compiles(const Machine& machine) { return compile::compile(machine).program != nullptr; }

    Machine base;
    Machine ours;
    Machine theirs;
};

TEST_F(RandomVersions, MergingWithAnUnchangedSideGivesTheOtherSide) {
    forEachTriple([this] {
        EXPECT_EQ(writeMachine(compare::merge(base, base, theirs).machine), writeMachine(theirs));
        EXPECT_EQ(writeMachine(compare::merge(base, ours, base).machine), writeMachine(ours));
        EXPECT_EQ(writeMachine(compare::merge(base, ours, ours).machine), writeMachine(ours));
    });
}

TEST_F(RandomVersions, ACleanMergeHasWhatEachSideAddedLacksWhatEachRemovedAndCompiles) {
    int compiled = 0;
    forEachTriple([&] {
        const compare::Merged merged = compare::merge(base, ours, theirs);
        EXPECT_EQ(merged.conflicts.empty(), compare::merge(base, theirs, ours).conflicts.empty());
        if (!merged.conflicts.empty())
            return;
        std::set<std::string> wanted = tagsIn(ours);
        wanted.merge(tagsIn(theirs));
        wanted = without(without(wanted, without(tagsIn(base), tagsIn(ours))), without(tagsIn(base), tagsIn(theirs)));
        EXPECT_EQ(tagsIn(merged.machine), wanted);
        if (compiles(ours) && compiles(theirs)) {
            EXPECT_TRUE(compiles(*format::readMachine(writeMachine(merged.machine))));
            ++compiled;
        }
    });
    EXPECT_GT(compiled, 15);
}

TEST_F(RandomVersions, AConflictedFileDoesNotRunAndEachSideCanBeTakenWhole) {
    int conflicted = 0;
    forEachTriple([&] {
        const compare::Merged merged = compare::merge(base, ours, theirs);
        if (merged.conflicts.empty())
            return;
        ++conflicted;
        const Machine marked = *format::readMachine(writeMachine(merged.machine));
        EXPECT_FALSE(compiles(marked));
        const compare::ConflictList list(*compare::readConflicts(marked));
        for (const auto& [decision, side] : {std::pair(Decision::Ours, &ours), {Decision::Theirs, &theirs}}) {
            const Machine settled = list.settled(marked, std::vector(list.conflicts().size(), decision));
            EXPECT_THAT(without(without(tagsIn(*side), tagsIn(base)), tagsIn(settled)), IsEmpty())
                << testing::PrintToString(merged.conflicts);
            const compare::Comparison rest(list.machineOf(static_cast<compare::Side>(decision)), settled);
            for (const compare::Change& change : rest.changes())
                EXPECT_EQ(change.kind, compare::ChangeKind::Layout) << change.sentence();
        }
    });
    EXPECT_GT(conflicted, 10);
}

TEST_F(RandomVersions, TakingBackEveryChangeGivesTheOldVersion) {
    forEachTriple([this] {
        const compare::Comparison comparison(base, ours);
        EXPECT_EQ(comparison.changes().empty(), withoutIds(base) == withoutIds(ours));
        EXPECT_EQ(withoutIds(comparison.without(comparison.changes())), withoutIds(base));
    });
}

TEST_F(RandomVersions, ChangesCanBeTakenBackSinglyInAnyOrderAndEachCanBeUndone) {
    forEachTriple([this] {
        Machine machine = ours;
        for (std::size_t turn = 0; turn < 40; ++turn) {
            const compare::Comparison comparison(base, machine);
            if (comparison.changes().empty())
                break;
            const Machine wanted =
                comparison.without({&comparison.changes()[turn * 7 % comparison.changes().size()], 1});
            const edit::Edit made =
                edit::makeEdit(machine, [&](edit::Draft& draft) { edit::assignMachine(draft, wanted); });
            made.undo(machine);
            ASSERT_EQ(writeMachine(machine), writeMachine(comparison.newer()));
            made.redo(machine);
        }
        EXPECT_EQ(sentencesOf(base, machine), "");
    });
}

} // namespace

} // namespace stateyard::test
