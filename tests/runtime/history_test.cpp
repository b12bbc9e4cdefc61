#include "tests/support/rig.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

constexpr const char* twoHistories = R"~("states": [
    {"name": "Out", "transitions": [{"on": "shallow", "to": "H"}, {"on": "deep", "to": "D"}, {"on": "in", "to": "A2"}]},
    {"name": "P", "entry": "log('entry')", "transitions": [{"on": "out", "to": "Out"}], "states": [
        {"name": "H", "kind": "history", "transitions": [{"do": "log('default')", "to": "B"}]},
        {"name": "D", "kind": "deepHistory"},
        {"name": "A", "states": [{"name": "A1", "transitions": [{"on": "back", "to": "D"}]},
                                 {"name": "A2", "transitions": [{"on": "next", "to": "A1"}]}]},
        {"name": "B"}]}])~";

std::string enteringEmptyHistory(const std::string& parentKeys) {
    return Rig(R"~("states": [{"name": "Out", "transitions": [{"on": "e", "to": "H"}]}, {"name": "P", )~" + parentKeys +
               R"~("states": [{"name": "H", "kind": "history"}, {"name": "A"}, {"name": "B"}]}])~")
        .send("e");
}

} // namespace

TEST(History, ShallowRemembersTheChildAndDeepTheLeaf) {
    Rig rig(twoHistories);
    rig.send("in");
    rig.send("out");
    EXPECT_EQ(rig.send("deep"), "-Out +P entry +A +A2");
    rig.send("out");
    EXPECT_EQ(rig.send("shallow"), "-Out +P entry +A +A1");
}

TEST(History, TheDefaultsActionRunsAfterTheParentsEntryCodeAndOnlyWithNothingToRemember) {
    Rig rig(twoHistories);
    EXPECT_EQ(rig.send("shallow"), "-Out +P entry default +B");
    rig.send("out");
    EXPECT_EQ(rig.send("shallow"), "-Out +P entry +B");
}

TEST(History, WithNoDefaultTheParentStartsAsUsual) {
    EXPECT_EQ(enteringEmptyHistory(R"("initial": "B",)"), "-Out +P +B");
    EXPECT_EQ(enteringEmptyHistory(R"("initial": "H",)"), "-Out +P +A");
    EXPECT_EQ(enteringEmptyHistory(""), "-Out +P +A");
    EXPECT_EQ(enteringEmptyHistory(R"("kind": "parallel",)"), "-Out +P +A +B");
}

TEST(History, DeepRemembersEveryRegion) {
    Rig rig(R"~("initial": ["L2", "R2"], "states": [
        {"name": "Out", "transitions": [{"on": "e", "to": "D"}]},
        {"name": "P", "kind": "parallel", "transitions": [{"on": "e", "to": "Out"}], "states": [
            {"name": "D", "kind": "deepHistory"},
            {"name": "L", "states": [{"name": "L1"}, {"name": "L2"}]},
            {"name": "R", "states": [{"name": "R1"}, {"name": "R2"}]}]}])~");
    rig.send("e");
    EXPECT_EQ(rig.send("e"), "-Out +P +L +L2 +R +R2");
}

TEST(History, AStateThatWasNotLeftIsNotEnteredAgain) {
    Rig rig(twoHistories);
    for (const char* event : {"in", "out", "deep", "next"})
        rig.send(event);
    EXPECT_EQ(rig.send("back"), "-A1 +A2");
}

} // namespace stateyard::test
