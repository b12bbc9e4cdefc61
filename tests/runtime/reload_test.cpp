#include "stateyard/load.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using namespace std::chrono_literals;

class Reloading : public testing::Test {
protected:
    Reloading() {
        host.bind("say", [this](std::string_view line) { said += std::string(line) + " "; });
        guard.start();
        for (const char* event : {"go", "see", "hit.fire"})
            guard.send(event);
        guard.update(1s);
        said.clear();
    }

    Loaded edit(std::initializer_list<std::pair<std::string_view, std::string_view>> edits) {
        std::string edited = text;
        for (const auto& [from, to] : edits)
            edited = replaced(edited, from, to);
        Loaded loaded = reload(host, edited, "guard");
        if (loaded)
            text = edited;
        return loaded;
    }

    std::string text = machineText(R"x(
        "variables": [{"name": "hp", "type": "int", "initial": 9}],
        "functions": [{"name": "say", "parameters": [{"name": "line", "type": "string"}]}],
        "transitions": [{"on": "hit.fire", "do": "hp -= 2"}, {"on": "hit", "do": "hp--"}],
        "states": [
          {"name": "Calm", "transitions": [{"on": "see", "to": "Fight"}], "states": [
            {"name": "Idle", "transitions": [{"on": "go", "to": "Walk"}]}, {"name": "Walk"}, {"name": "Back", "kind": "history"}]},
          {"name": "Fight", "entry": "say('halt')", "transitions": [{"after": "3s", "to": "Back"}],
           "states": [{"name": "Chase", "transitions": [{"on": "go", "to": "Strike"}]}, {"name": "Strike"}]}])x");
    Host host{load(text).program};
    Instance guard{host};
    std::string said;
    StateId chase = *host.program().findState("Chase");
    VariableId hp = *host.program().findVariable("hp");
    EventId go = *host.program().findEvent("go");
    EventId fire = *host.program().findEvent("hit.fire");
};

TEST_F(Reloading, StatesHistoryVariablesAndTimersAreKeptAndNoEntryCodeRuns) {
    ASSERT_TRUE(edit({{"hp--", "hp -= 5"}}));
    EXPECT_THAT(guard.catchUp().changes, IsEmpty());
    EXPECT_EQ(said, "");
    EXPECT_EQ(activePaths(guard), "Fight/Chase");
    EXPECT_EQ(guard.nextDeadline(), 2s);
    guard.send("hit");
    EXPECT_EQ(guard.get(hp).asInt(), 2);
    guard.update(2s);
    EXPECT_EQ(activePaths(guard), "Calm/Walk");
}

TEST_F(Reloading, AnInstanceRunsTheOldMachineUntilItCatchesUpAndANewOneTheLatest) {
    ASSERT_TRUE(edit({{"hp--", "hp -= 5"}}));
    Instance recruit(host);
    recruit.start();
    recruit.send("hit");
    guard.send("hit");
    EXPECT_EQ(recruit.get(hp).asInt(), 4);
    EXPECT_EQ(guard.get(hp).asInt(), 6);
}

TEST_F(Reloading, IdsAndCallbacksHoldThroughRenamesAndNewPartsInFront) {
    host.onEnter("Strike", [this](Instance&) { said += "strike "; });
    const auto putInFront = [this](const std::string& name) {
        const auto called = [&name](const char* part) { return replaced(part, "NAME", name); };
        ASSERT_TRUE(
            edit({{R"("variables": [)", called(R"("variables": [{"name": "NAME", "type": "float"}, )")},
                  {R"({"name": "Calm",)",
                   called(R"({"name": "NAME", "transitions": [{"on": "NAME", "to": "Calm"}]}, {"name": "Calm",)")}}));
    };
    putInFront("a");
    putInFront("b");
    ASSERT_TRUE(edit({{R"("name": "Chase")", R"("name": "Hunt", "id": "Fight/Chase")"},
                      {R"("name": "hp")", R"("name": "life", "id": "hp")"},
                      {"hp -= 2", "life -= 2"},
                      {"hp--", "life--"}}));
    EXPECT_THAT(guard.catchUp().changes, IsEmpty());
    EXPECT_THAT(guard.activeLeaves(), ElementsAre(chase));
    EXPECT_EQ(host.program().path(chase), "Fight/Hunt");
    EXPECT_EQ(host.program().findVariable("life"), hp);
    guard.send(fire);
    guard.send(go);
    EXPECT_EQ(guard.get(hp).asInt(), 5);
    EXPECT_EQ(said, "strike ");
}

TEST_F(Reloading, WhatIsGoneIsReportedAndItsIdDoesNoHarm) {
    ASSERT_TRUE(edit({{R"({"name": "Chase", "transitions": [{"on": "go", "to": "Strike"}]}, )", ""},
                      {R"({"on": "hit.fire", "do": "hp -= 2"}, )", ""}}));
    EXPECT_THAT(guard.catchUp().changes, ElementsAre(HasSubstr("'Fight/Chase' is gone")));
    EXPECT_EQ(activePaths(guard), "Fight/Strike");
    EXPECT_FALSE(guard.isActive(chase));
    guard.send(fire);
    EXPECT_EQ(guard.get(hp).asInt(), 6) << "it counts as 'hit'";
}

TEST_F(Reloading, AnErrorOrAFunctionThatTheGameLacksLeavesTheOldMachineRunning) {
    const Program* before = &host.program();
    EXPECT_THAT(edit({{"hp--", "hq--"}}).messages, ElementsAre(HasSubstr("hq")));
    EXPECT_THAT(edit({{R"("functions": [)", R"("functions": [{"name": "wave"}, )"}}).messages,
                ElementsAre("guard: error: wave() is not bound"));
    EXPECT_THAT(edit({{R"("type": "string")", R"("type": "int")"}, {"'halt'", "1"}}).messages,
                ElementsAre("guard: error: say(line: int) is bound to a function of other types"));
    EXPECT_FALSE(reloadFile(host, "no such file"));
    EXPECT_EQ(&host.program(), before);
    guard.catchUp();
    guard.update(2s);
    guard.send("see");
    EXPECT_EQ(said, "halt ");
}

TEST_F(Reloading, AFunctionOnOfferCanBeTakenUpLater) {
    host.offer("wave", [this] { said += "wave "; });
    EXPECT_THAT(host.problems(), IsEmpty());
    ASSERT_TRUE(edit({{R"("functions": [)", R"("functions": [{"name": "wave"}, )"}, {"hp--", "wave(); say('ow')"}}));
    guard.catchUp();
    guard.send("hit");
    EXPECT_EQ(said, "wave ow ");
}

TEST_F(Reloading, ChangesThatMisleadTheGamesOwnCodeAreWarnedOf) {
    ASSERT_TRUE(edit({{R"("variables": [)", R"("enums": {"Mood": ["calm", "angry"]},
        "events": [{"name": "hit", "fields": [{"name": "power", "type": "int"}]}], "variables": [)"}}));
    const Loaded loaded = edit(
        {{R"("calm", "angry")", R"("angry", "calm")"}, {R"("power", "type": "int")", R"("power", "type": "bool")"}});
    EXPECT_TRUE(loaded);
    EXPECT_THAT(loaded.messages, ElementsAre(HasSubstr("the fields of 'hit'"), HasSubstr("the values of 'Mood'")));
}

TEST_F(Reloading, AnEventOrAWatchedStateThatIsGoneIsWarnedOf) {
    host.onEnter("Strike", [](Instance&) {});
    const Loaded loaded = edit({{R"("on": "see")", R"("on": "spot")"},
                                {R"("to": "Strike"}]}, {"name": "Strike"})", R"("to": "Bite"}]}, {"name": "Bite"})"}});
    EXPECT_THAT(loaded.messages, ElementsAre(HasSubstr("a callback for 'Fight/Strike', which is gone"),
                                             HasSubstr("the event 'see' is gone")));
}

TEST_F(Reloading, WhatIsGoneGoesByItsLastName) {
    ASSERT_TRUE(
        edit({{R"("name": "Fight")", R"("name": "Brawl", "id": "Fight")"}, {R"("to": "Fight")", R"("to": "Brawl")"}}));
    guard.catchUp();
    ASSERT_TRUE(edit({{R"("id": "Fight")", R"("id": "other")"}}));
    EXPECT_THAT(guard.catchUp().changes,
                ElementsAre(HasSubstr("state 'Brawl/Chase' is gone"), HasSubstr("timer 'Brawl/after 3s' is gone")));
}

TEST_F(Reloading, AFileCanBeReloaded) {
    const ScratchFolder folder;
    ASSERT_TRUE(reloadFile(host, folder.write("guard.machine.json", replaced(text, "hp--", "hp = 0"))));
    guard.catchUp();
    guard.send("hit");
    EXPECT_EQ(guard.get(hp).asInt(), 0);
}

} // namespace stateyard::test
