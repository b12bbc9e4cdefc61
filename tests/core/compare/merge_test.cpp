#include "core/compare/merge.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"
#include "tests/support/level_parts.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using compare::Decision;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string guard =
    R"~("variables": [{"name": "hp", "type": "int"}, {"name": "spare", "type": "bool"}], "states": [
    {"name": "Idle", "entry": "hp = 1\nlog('a')\nlog('b')\nlog('c')", "transitions": [{"on": "see", "if": "hp > 0", "to": "Chase"}]},
    {"name": "Chase", "transitions": [{"after": "3s", "to": "Idle"}]}, {"name": "Sleep", "note": "zzz"}])~";

std::string withArrow(const std::string& members, const std::string& arrow) {
    return replaced(members, R"({"after": "3s")", arrow + R"(, {"after": "3s")");
}

compare::Merged mergeOf(const std::string& ours, const std::string& theirs, const std::string& base = guard) {
    return compare::merge(machineOf(base, levelParts), machineOf(ours, levelParts), machineOf(theirs, levelParts));
}

std::string canonical(const std::string& members) {
    return format::writeMachine(machineOf(members));
}

std::string settledWith(const compare::Merged& merged, const std::vector<Decision>& decisions) {
    const Machine marked = *format::readMachine(format::writeMachine(merged.machine));
    return format::writeMachine(compare::ConflictList(*compare::readConflicts(marked)).settled(marked, decisions));
}

void expectClean(const compare::Merged& merged, const std::string& members) {
    EXPECT_THAT(merged.conflicts, IsEmpty());
    EXPECT_EQ(format::writeMachine(merged.machine), canonical(members));
}

TEST(Merge, TheirNewCodeFollowsOurRenames) {
    const auto renamed = [](const std::string& members) {
        return replaceAll(replaceAll(members, "Idle", "Rest"), "hp", "life");
    };
    const std::string theirs =
        withArrow(guard, R"~({"on": "hit", "if": "!In('Idle')", "do": "hp -= 1", "to": "Idle"})~");
    expectClean(mergeOf(renamed(guard), theirs), renamed(theirs));
    expectClean(mergeOf(theirs, renamed(guard)), renamed(theirs));
}

TEST(Merge, TheirWireAndStageItemFollowOurRenameOfAnObject) {
    const std::string vault(vaultMachine);
    const std::string theirs =
        replaced(vault, R"("Gate.open"})", R"("Gate.open"}, {"from": "South.pulled", "to": "Gate.jam"})") +
        R"(, "stage": {"items": [{"kind": "machine", "state": "Gate"}, {"kind": "button", "send": "Gate.jam"}]})";
    expectClean(mergeOf(replaceAll(vault, "Gate", "Door"), theirs, vault), replaceAll(theirs, "Gate", "Door"));
}

TEST(Merge, DifferentLinesOfOnePieceOfCodeAreMerged) {
    const std::string ours = replaced(guard, "hp = 1", "hp = 5");
    expectClean(mergeOf(ours, replaced(guard, "'c'", "'d'")), replaced(ours, "'c'", "'d'"));
}

TEST(Merge, LayoutNeverConflictsAndNewStatesDoNotCoverEachOther) {
    const auto with = [](const char* view, const char* more) {
        return replaced(guard, R"("note": "zzz"})", std::string(R"("view": )") + view + "}" + more);
    };
    const compare::Merged merged = mergeOf(with(R"({"x": 5, "y": 0, "w": 80, "h": 40})",
                                                R"(, {"name": "A", "view": {"x": 200, "y": 0, "w": 80, "h": 40}})"),
                                           with(R"({"x": 9, "y": 0, "w": 90, "h": 40})",
                                                R"(, {"name": "B", "view": {"x": 210, "y": 0, "w": 80, "h": 40}})"),
                                           with(R"({"x": 0, "y": 0, "w": 80, "h": 40})", ""));
    expectClean(
        merged,
        with(
            R"({"x": 5, "y": 0, "w": 90, "h": 40})",
            R"(, {"name": "A", "view": {"x": 200, "y": 0, "w": 80, "h": 40}}, {"name": "B", "view": {"x": 210, "y": 80, "w": 80, "h": 40}})"));
}

TEST(Merge, AStateThatOneSideRemovedAndTheOtherAimsAtIsOneConflict) {
    const std::string ours = replaced(guard, R"(, {"name": "Sleep", "note": "zzz"})", "");
    const std::string theirs = withArrow(guard, R"({"on": "dart", "to": "Sleep"})");
    const compare::Merged merged = mergeOf(ours, theirs);
    EXPECT_THAT(merged.conflicts, ElementsAre("The state 'Sleep'. Ours: It is not there. Theirs: It is there. So is "
                                              "the transition 'dart' from 'Chase' to 'Sleep'."));
    EXPECT_EQ(settledWith(merged, {Decision::Ours}), canonical(ours));
    EXPECT_EQ(settledWith(merged, {Decision::Theirs}), canonical(theirs));
}

TEST(Merge, AVariableThatOneSideRemovedAndTheOtherUsesIsAConflict) {
    const std::string theirs = replaced(guard, "hp > 0", "spare");
    const compare::Merged merged = mergeOf(replaced(guard, R"(, {"name": "spare", "type": "bool"})", ""), theirs);
    EXPECT_THAT(merged.conflicts, ElementsAre(HasSubstr("The variable 'spare'"), HasSubstr("The guard")));
    EXPECT_EQ(settledWith(merged, {Decision::Theirs, Decision::Theirs}), canonical(theirs));
}

TEST(Merge, TwoNewTransitionsOnOneEventConflictAndBothCanBeKept) {
    const std::string first = R"({"on": "hit", "to": "Idle"})";
    const compare::Merged merged =
        mergeOf(withArrow(guard, first), withArrow(guard, R"({"on": "hit", "to": "Sleep"})"));
    EXPECT_THAT(merged.conflicts, ElementsAre(HasSubstr("Ours: `Idle`. Theirs: `Sleep`.")));
    EXPECT_THAT(settledWith(merged, {Decision::Both}),
                testing::AllOf(HasSubstr(first), HasSubstr(R"({"on": "hit", "to": "Sleep"})")));
}

TEST(Merge, AnUnusedNameThatGoesWhileAnotherComesIsNoRename) {
    EXPECT_THAT(mergeOf(replaced(guard, "spare", "other"), replaced(guard, "hp > 0", "spare")).conflicts,
                testing::Contains(HasSubstr("The variable 'spare'")));
    const std::string base =
        R"("enums": {"Item": ["key", "sword"]}, )" + replaced(guard, R"("type": "bool")", R"("type": "Item")");
    EXPECT_THAT(
        mergeOf(replaced(base, "sword", "poison"), replaced(base, "hp > 0", "spare == 'sword'"), base).conflicts,
        ElementsAre(HasSubstr("'sword'")));
}

TEST(Merge, ATransitionThatTheOtherSideKeepsFromBeingTakenIsAConflict) {
    EXPECT_THAT(mergeOf(withArrow(guard, R"({"on": "hit", "to": "Idle"})"),
                        withArrow(guard, R"({"on": "hit", "if": "hp == 0", "to": "Sleep"})"))
                    .conflicts,
                ElementsAre(HasSubstr("'hit' from 'Chase' to 'Sleep' is never taken")));
    const auto waking = [](const char* time) {
        return replaced(guard, R"("zzz")",
                        std::string(R"("zzz", "transitions": [{"to": "Idle", "after": ")") + time + R"("}])");
    };
    EXPECT_THAT(mergeOf(waking("3s"), waking("4s")).conflicts,
                ElementsAre(HasSubstr("Ours: `after 3s`. Theirs: `after 4s`.")));
}

TEST(Merge, AStateThatBothAddedWithDifferentKindsIsAConflict) {
    const std::string plain = replaced(guard, R"("zzz"})", R"("zzz"}, {"name": "X", "states": [{"name": "A"}]})");
    EXPECT_THAT(mergeOf(replaced(plain, R"("X")", R"("X", "kind": "parallel")"), plain).conflicts,
                ElementsAre(HasSubstr("The kind of the state 'X'")));
}

TEST(Merge, AConflictOfTheBaseThatTheSidesSettledDifferentlyIsAConflictAgain) {
    const std::string slow = replaced(guard, "3s", "9s");
    const std::string quick = replaced(guard, "3s", "5s");
    const Machine base = mergeOf(slow, quick).machine;
    EXPECT_THAT(compare::merge(base, machineOf(slow), machineOf(quick)).conflicts,
                ElementsAre(HasSubstr("Ours: `after 9s`. Theirs: `after 5s`.")));
    expectClean(
        compare::merge(base, machineOf(replaced(quick, "zzz", "ZZZ")), machineOf(replaced(quick, "see", "hear"))),
        replaced(replaced(quick, "zzz", "ZZZ"), "see", "hear"));
}

TEST(Merge, AMergeThatDoesNotCompileIsAConflict) {
    const compare::Merged merged =
        mergeOf(replaced(guard, R"("type": "bool")", R"("type": "string")"), replaced(guard, "hp > 0", "spare"));
    EXPECT_THAT(merged.conflicts, ElementsAre(HasSubstr("give an error together: state 'Idle'")));
}

TEST(Merge, OneNameForTwoThingsIsAConflictAndKeepsThemApart) {
    const std::string theirs = withArrow(replaced(replaced(guard, R"("zzz"})", R"("zzz"}, {"name": "Nap"})"),
                                                  R"("bool"})", R"("bool"}, {"name": "life", "type": "float"})"),
                                         R"({"on": "dart", "do": "life = 0.5", "to": "Nap"})");
    const compare::Merged merged = mergeOf(replaceAll(replaced(guard, "Sleep", "Nap"), "hp", "life"), theirs);
    EXPECT_THAT(merged.conflicts, ElementsAre(HasSubstr("now 'Nap2'"), HasSubstr("now 'life2'")));
    EXPECT_THAT(settledWith(merged, {}), HasSubstr(R"({"on": "dart", "do": "life2 = 0.5", "to": "Nap2"})"));
}

TEST(Merge, TwoStatesThatAreMovedIntoEachOtherConflict) {
    const compare::Merged merged = mergeOf(R"("states": [{"name": "A", "states": [{"name": "B"}]}])",
                                           R"("states": [{"name": "B", "states": [{"name": "A"}]}])",
                                           R"("states": [{"name": "A"}, {"name": "B"}])");
    EXPECT_THAT(merged.conflicts, ElementsAre(HasSubstr("The state 'B/A'"), HasSubstr("The state 'B'")));
}

TEST(Merge, EditsThatWereMadeBeforeSettlingAreKept) {
    compare::Merged merged = mergeOf(replaced(guard, "3s", "9s"), replaced(guard, "3s", "1s"));
    merged.machine.addState(rootState, {.name = "Late"});
    EXPECT_EQ(settledWith(merged, {Decision::Theirs}),
              canonical(replaced(replaced(guard, "3s", "1s"), R"("zzz"})", R"("zzz"}, {"name": "Late"})")));
}

TEST(ConflictMarkers, AMarkerOutOfPlaceOrABrokenSideIsAnErrorWithItsLine) {
    EXPECT_EQ(compare::readWithConflictMarkers("{\n<<<<<<< HEAD\n>>>>>>> other\n}").error().line, 3U);
    const json::ReadError broken =
        compare::readWithConflictMarkers(
            "{\"stateyard\": 1, \"states\": [],\n<<<<<<< a\n\"name\": \"A\"\n=======\n\"name\" \"B\"\n>>>>>>> b\n}")
            .error();
    EXPECT_EQ(broken.line, 5U);
    EXPECT_THAT(broken.message, HasSubstr("their side"));
}

} // namespace

} // namespace stateyard::test
