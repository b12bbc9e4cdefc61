#include "core/edit/identity.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

class Identity : public testing::Test {
protected:
    Identity() { identities.remember(machine); }

    Machine machine = machineOf(R"~("variables": [{"name": "hp", "type": "int"}], "states": [
        {"name": "Outer", "states": [{"name": "Inner", "transitions": [{"after": "3s"}]}]}])~");
    StateHandle outer = machine[rootState].children[0];
    StateHandle inner = machine[outer].children[0];
    TransitionHandle timer = machine[inner].transitions[0];
    edit::Identities identities;
};

TEST_F(Identity, RenamingAParentPinsItAloneSinceItsChildrenFollowIt) {
    machine.states[outer].name = "Around";
    const Machine saved = identities.pinned(machine);
    EXPECT_EQ(saved[outer].id, "Outer");
    EXPECT_EQ(saved[inner].id, "");
    EXPECT_EQ(saved[timer].id, "");
}

TEST_F(Identity, ARetunedTimerAndARenamedVariableKeepTheirs) {
    machine.transitions[timer].trigger = Timer{"5s"};
    machine.declarations.variables[0].name = "health";
    const Machine saved = identities.pinned(machine);
    EXPECT_EQ(saved[timer].id, "Outer/Inner/after 3s");
    EXPECT_EQ(saved.declarations.variables[0].id, "hp");
}

TEST_F(Identity, ANewStateWithAnOldNameDoesNotTakeTheOldIdentity) {
    machine.states[outer].name = "Around";
    const StateHandle namesake = machine.addState(rootState, {.name = "Outer"});
    EXPECT_EQ(identities.pinned(machine)[namesake].id, "Outer#2");
}

TEST(MachineIdentity, ARenamedMachineKeepsItsOldNameAsItsId) {
    Machine machine("Door");
    edit::Identities identities;
    EXPECT_EQ(identities.pinned(machine)[rootState].id, "");
    identities.remember(machine);
    EXPECT_EQ(identities.pinned(machine)[rootState].id, "");
    for (const char* name : {"Gate", "Portal"}) {
        machine.states[rootState].name = name;
        EXPECT_EQ(identities.pinned(machine)[rootState].id, "Door");
        identities.remember(identities.pinned(machine));
    }
}

} // namespace stateyard::test
