// The five mistakes that hand-made hierarchical state machines most often have.
#include "tests/support/rig.h"

#include <gtest/gtest.h>

namespace stateyard::test {

TEST(Pitfalls, AStateWhoseEntryCodeLeavesItAtOnceWorksASecondTime) {
    Rig rig(R"~("states": [
        {"name": "Idle", "transitions": [{"on": "fire", "to": "Shoot"}]},
        {"name": "Shoot", "entry": "raise('shot'); log('bang')", "exit": "log('smoke')",
         "transitions": [{"on": "shot", "to": "Idle"}]}])~");
    EXPECT_EQ(rig.send("fire"), "-Idle +Shoot bang smoke -Shoot +Idle");
    EXPECT_EQ(rig.send("fire"), "-Idle +Shoot bang smoke -Shoot +Idle");
    EXPECT_EQ(rig.active(), "Idle");
}

TEST(Pitfalls, AChildsSelfTransitionLeavesItsParentAlone) {
    Rig rig(R"~("states": [{"name": "Parent", "transitions": [{"after": "3s", "do": "log('parent timer')"}],
        "states": [{"name": "Child", "transitions": [{"on": "again", "to": "Child"}]}]}])~");
    EXPECT_EQ(rig.update(2), "");
    EXPECT_EQ(rig.send("again"), "-Child +Child");
    EXPECT_EQ(rig.update(1), "parent timer");
}

TEST(Pitfalls, EnteringOneRegionsLeafFromOutsideStartsTheOtherRegions) {
    Rig rig(R"~("states": [
        {"name": "Off", "transitions": [{"on": "go", "to": "Run"}]},
        {"name": "On", "kind": "parallel", "states": [
            {"name": "Arms", "states": [{"name": "Down"}, {"name": "Up"}]},
            {"name": "Legs", "states": [{"name": "Stand"}, {"name": "Run"}]},
            {"name": "Head", "initial": "Left", "states": [{"name": "Ahead"}, {"name": "Left"}]}]}])~");
    EXPECT_EQ(rig.send("go"), "-Off +On +Arms +Down +Legs +Run +Head +Left");
    EXPECT_EQ(rig.active(), "On/Arms/Down On/Legs/Run On/Head/Left");
}

TEST(Pitfalls, ANestedHistorySurvivesLeavingAndReenteringTheGrandparent) {
    Rig rig(R"~("states": [
        {"name": "Game", "transitions": [{"on": "pause", "to": "Menu"}], "states": [
            {"name": "Map", "transitions": [{"on": "fight", "to": "Last"}]},
            {"name": "Combat", "states": [
                {"name": "Last", "kind": "history"},
                {"name": "Sword", "transitions": [{"on": "swap", "to": "Bow"}]},
                {"name": "Bow"}]}]},
        {"name": "Menu", "transitions": [{"on": "resume", "to": "Game"}]}])~");
    EXPECT_EQ(rig.send("fight"), "-Map +Combat +Sword");
    EXPECT_EQ(rig.send("swap"), "-Sword +Bow");
    EXPECT_EQ(rig.send("pause"), "-Bow -Combat -Game +Menu");
    EXPECT_EQ(rig.send("resume"), "-Menu +Game +Map");
    EXPECT_EQ(rig.send("pause"), "-Map -Game +Menu");
    EXPECT_EQ(rig.send("resume"), "-Menu +Game +Map");
    EXPECT_EQ(rig.send("fight"), "-Map +Combat +Bow");
}

TEST(Pitfalls, AHostFunctionThatSendsToItsOwnInstanceIsServedAfterTheStep) {
    Rig rig(R"~("functions": [{"name": "trip"}], "states": [
        {"name": "A", "transitions": [{"on": "go", "do": "trip(); log('rest')", "to": "B"}, {"on": "alarm", "to": "Wrong"}]},
        {"name": "B", "transitions": [{"on": "alarm", "to": "C"}]},
        {"name": "C"}, {"name": "Wrong"}])~");
    Outcome inner = Outcome::Ignored;
    rig.host.bind("trip", [&](Instance& self) { inner = self.send("alarm"); });
    EXPECT_EQ(rig.send("go"), "-A rest +B -B +C");
    EXPECT_EQ(inner, Outcome::Queued);
}

} // namespace stateyard::test
