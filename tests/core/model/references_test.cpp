#include "core/model/state_names.h"
#include "tests/support/machine_text.h"

#include <gtest/gtest.h>

namespace stateyard::test {

class References : public testing::Test {
protected:
    StateHandle at(const std::string& path) const {
        return path.empty() ? rootState : names.find("/" + path, rootState).value();
    }

    std::string find(const std::string& reference, const std::string& from) const {
        const auto state = names.find(reference, at(from));
        return state ? machine.path(*state) : "nothing";
    }

    const Machine machine = machineOf(R"("states": [
        {"name": "Idle"},
        {"name": "Air", "states": [{"name": "Past", "kind": "history"}, {"name": "Idle", "states": [{"name": "Idle"}]}, {"name": "Hit"}, {"name": "Dive v1.2"}]},
        {"name": "Ground", "states": [{"name": "Hit"}, {"name": "Run"}]}])");
    const StateNames names{machine};
};

TEST_F(References, ChildrenComeFirstThenSiblingsThenOutward) {
    EXPECT_EQ(find("Idle", "Air/Idle"), "Air/Idle/Idle");
    EXPECT_EQ(find("Idle", "Air/Hit"), "Air/Idle");
    EXPECT_EQ(find("Idle", "Ground/Run"), "Idle");
    EXPECT_EQ(find("Air/Hit", "Ground/Run"), "Air/Hit");
    EXPECT_EQ(find("/Idle", "Air/Idle"), "Idle");
}

TEST_F(References, ElsewhereANameCountsOnlyIfOneStateFits) {
    EXPECT_EQ(find("Dive v1.2", "Ground/Run"), "Air/Dive v1.2");
    EXPECT_EQ(find("Idle/Idle", "Ground/Run"), "Air/Idle/Idle");
    for (const char* reference : {"Hit", "/Run", "run", "", "/", "Air/", "Air//Hit"})
        EXPECT_EQ(find(reference, "Idle"), "nothing") << reference;
}

TEST_F(References, OneThatFindsNothingIsExplained) {
    EXPECT_EQ(names.whyNotFound("Hit"), "'Hit' is ambiguous; write 'Air/Hit' or 'Ground/Hit'");
    EXPECT_EQ(names.whyNotFound("Air/Run"), "unknown state 'Air/Run'; did you mean 'Ground/Run'?");
    EXPECT_EQ(names.whyNotFound("ground"), "unknown state 'ground'; did you mean 'Ground'?");
}

TEST_F(References, TheShortestSpellingIsChosen) {
    EXPECT_EQ(names.spell(at("Ground/Run"), at("Air/Hit")), "Run");
    EXPECT_EQ(names.spell(at("Ground/Hit"), at("Air/Hit")), "Ground/Hit");
    EXPECT_EQ(names.spell(at("Idle"), at("Air/Hit")), "/Idle");
    EXPECT_EQ(names.spell(StateRef("Lost/State"), rootState), "Lost/State");
    EXPECT_EQ(names.spellPattern(DoneEvent{at("Air/Hit")}, at("Idle")), "done.state.Air/Hit");
}

TEST_F(References, EverySpellingLeadsBackFromEverywhere) {
    for (const StateHandle from : machine.subtree()) {
        for (const StateHandle state : machine.subtree()) {
            if (state == rootState)
                continue;
            EXPECT_EQ(names.find(names.spell(state, from), from), state);
            EXPECT_TRUE(names.resolvePattern(names.spellPattern(DoneEvent{state}, from), from) ==
                        EventPattern(DoneEvent{state}));
        }
    }
}

TEST_F(References, TheTreeKnowsDepthContainmentAndWhereAStateStarts) {
    EXPECT_EQ(machine.depth(at("Air/Idle/Idle")), 3);
    EXPECT_TRUE(machine.isInside(at("Air/Idle/Idle"), at("Air")));
    EXPECT_FALSE(machine.isInside(at("Air"), at("Air")));
    EXPECT_EQ(machine.startsOf(at("Air")), std::vector{at("Air/Idle")});
    EXPECT_EQ(machine.subtree(at("Ground")), (std::vector{at("Ground"), at("Ground/Hit"), at("Ground/Run")}));
}

} // namespace stateyard::test
