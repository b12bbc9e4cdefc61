#include "core/edit/structure.h"
#include "core/format/machine_file.h"
#include "core/model/state_names.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using edit::Draft;
using testing::ElementsAre;
using testing::HasSubstr;

class Editing : public testing::Test {
protected:
    StateHandle at(std::string_view path) const { return StateNames(machine).find(path, rootState).value(); }
    const Transition& firstOf(std::string_view path) const { return machine[machine[at(path)].transitions.at(0)]; }

    // Checks on the way that the edit undoes and redoes exactly.
    edit::Edit edit(const std::function<void(Draft&)>& change) {
        const std::string before = format::writeMachine(machine);
        edit::Edit made = edit::makeEdit(machine, change);
        const std::string after = format::writeMachine(machine);
        made.undo(machine);
        EXPECT_EQ(format::writeMachine(machine), before);
        made.redo(machine);
        EXPECT_EQ(format::writeMachine(machine), after);
        return made;
    }

    void rename(std::string_view path, const std::string& name) {
        edit([&](Draft& draft) { draft.state(at(path)).name = name; });
    }

    Machine machine = machineOf(R"~("invariants": ["!In('Rest')"], "states": [
        {"name": "Day", "initial": "Work", "states": [
            {"name": "Wake", "transitions": [{"on": "go", "if": "In(\"Rest\")", "to": "Rest"}]},
            {"name": "Work", "transitions": [{"on": "done.state.Night", "to": "Gone"}]}]},
        {"name": "Night", "states": [{"name": "Dream"}]},
        {"name": "Rest"}])~");
};

TEST_F(Editing, RenamingAStateRewritesTheCodeThatNamesIt) {
    rename("Rest", "It's late");
    EXPECT_EQ(firstOf("Wake").guard, R"(In("It's late"))");
    EXPECT_THAT(machine.declarations.invariants, ElementsAre(R"(!In('It\'s late'))"));
}

TEST_F(Editing, ANearerStateOfTheSameNameDoesNotCaptureAReference) {
    rename("Work", "Rest");
    const Machine reopened = *format::readMachine(format::writeMachine(machine));
    const Transition& go = reopened[reopened.allTransitions().front()];
    EXPECT_EQ(reopened.path(resolvedStates(go.targets).at(0)), "Rest");
    EXPECT_EQ(go.guard, R"(In("/Rest"))");
}

TEST_F(Editing, ATargetThatFoundNothingFindsAStateGivenItsName) {
    rename("Dream", "Gone");
    EXPECT_THAT(firstOf("Work").targets, ElementsAre(StateRef(at("Night/Gone"))));
}

TEST_F(Editing, CodeThatNamedADeletedStateBecomesAnErrorInsteadOfFindingAnother) {
    rename("Dream", "Rest");
    edit([&](Draft& draft) { edit::removeStates(draft, std::vector{at("/Rest")}); });
    EXPECT_THAT(machine.declarations.invariants, ElementsAre("!In('/Rest')"));
    EXPECT_TRUE(machine[at("Wake")].transitions.empty());
}

TEST_F(Editing, CodeThatNamedADeletedStateDoesNotFindOneGivenTheNameLater) {
    edit([&](Draft& draft) { edit::removeStates(draft, std::vector{at("Rest")}); });
    rename("Dream", "Rest");
    EXPECT_THAT(machine.declarations.invariants, ElementsAre("!In('/Rest')"));
}

TEST_F(Editing, DeletingAParentTakesItsChildrenAndBreaksItsDoneEvent) {
    edit([&](Draft& draft) { edit::removeStates(draft, std::vector{at("Dream"), at("Night")}); });
    EXPECT_EQ(machine.subtree().size(), 5U);
    EXPECT_THAT(format::writeMachine(machine), HasSubstr("done.state./Night"));
}

TEST_F(Editing, MovingTheInitialStateOutLeavesTheNextOneInitial) {
    edit([&](Draft& draft) { edit::reparent(draft, at("Work"), at("Night")); });
    EXPECT_THAT(machine.startsOf(at("Day")), ElementsAre(at("Wake")));
    EXPECT_THAT(machine[at("Night")].children, ElementsAre(at("Dream"), at("Work")));
}

TEST_F(Editing, AStateMovedBesideItsNamesakeIsNumbered) {
    rename("Dream", "Wake");
    edit([&](Draft& draft) { edit::reparent(draft, at("Night/Wake"), at("Day")); });
    EXPECT_EQ(machine.path(machine[at("Day")].children.back()), "Day/Wake 2");
}

TEST_F(Editing, AStateCannotGoInsideItself) {
    EXPECT_FALSE(edit::canReparent(machine, at("Day"), at("Day")));
    EXPECT_FALSE(edit::canReparent(machine, at("Day"), at("Wake")));
    EXPECT_TRUE(edit::canReparent(machine, at("Day"), at("Dream")));
}

TEST_F(Editing, ReorderingStatesKeepsTheInitialOne) {
    edit([&](Draft& draft) { edit::reorder(draft, at("Rest"), 0); });
    EXPECT_EQ(machine[rootState].children.front(), at("Rest"));
    EXPECT_THAT(machine.startsOf(rootState), ElementsAre(at("Day")));
}

TEST_F(Editing, NotesAndPlacesAreNoChangeOfMeaning) {
    EXPECT_FALSE(edit([&](Draft& draft) { draft.state(at("Rest")).note = "zzz"; }).changesMeaning());
    EXPECT_FALSE(edit([&](Draft& draft) { draft.state(at("Rest")).view = Box{1, 2, 3, 4}; }).changesMeaning());
    EXPECT_TRUE(edit([&](Draft& draft) { draft.state(at("Rest")).entry = "log(1)"; }).changesMeaning());
    EXPECT_TRUE(edit([&](Draft& draft) { draft.state(at("Rest")); }).empty());
}

} // namespace stateyard::test
