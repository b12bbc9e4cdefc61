#include "stateyard/stateyard.h"
#include "tests/runtime/allocations.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr std::string_view doorMachine = R"x(
    "variables": [{"name": "distance", "type": "float", "initial": 9, "min": 0, "max": 9, "input": true},
                  {"name": "wear", "type": "float"}, {"name": "locked", "type": "bool"},
                  {"name": "uses", "type": "int", "min": 0, "max": 3, "clamp": true}],
    "functions": [{"name": "creak"}],
    "states": [{"name": "Shut", "transitions": [{"if": "distance < 2", "to": "Open"}, {"on": "kick", "to": "Broken"},
                                                {"after": "10s", "do": "creak()", "to": "Rusty"}]},
               {"name": "Open", "update": "wear += dt", "transitions": [{"if": "wear >= 1", "do": "creak()", "to": "Rusty"}]},
               {"name": "Rusty"}, {"name": "Broken", "kind": "final"}])x";

class Doors : public testing::Test {
protected:
    Doors() {
        host.bind("creak", [this](Instance& door) { onCreak(door); });
        host.onFault([this](Instance&, const Fault& fault) { faults.push_back(fault.kind); });
    }

    void addSleepers(std::size_t count) {
        while (crowd.size() < count)
            crowd.add().start();
        for (int frame = 0; frame < 10; ++frame)
            crowd.update(100ms);
        ASSERT_EQ(crowd.awakeCount(), 0U);
    }

    VariableId variable(std::string_view name) const { return *host.program().findVariable(name); }

    Host host{load(machineText(doorMachine)).program};
    Crowd crowd{host};
    std::function<void(Instance&)> onCreak = [](Instance&) {};
    std::vector<FaultKind> faults;
};

TEST_F(Doors, ASleepersTimerFiresOnTime) {
    addSleepers(600);
    EXPECT_EQ(crowd.update(9s - 1ns), Outcome::Ignored);
    EXPECT_EQ(crowd.awakeCount(), 0U);
    EXPECT_EQ(crowd.update(1ns), Outcome::Taken);
    EXPECT_EQ(activePaths(crowd[0]), "Rusty");
    EXPECT_EQ(activePaths(crowd[599]), "Rusty");
}

TEST_F(Doors, AllThatShowsASleepersTimeIsUpToDate) {
    addSleepers(5);
    Instance alone(host);
    alone.start();
    alone.update(1s);
    EXPECT_EQ(crowd[0].nextDeadline(), 9s);
    EXPECT_EQ(crowd[1].save(), alone.save());
    EXPECT_EQ(Instance(crowd[2]).nextDeadline(), 9s);
    EXPECT_EQ(Instance(std::move(crowd[3])).nextDeadline(), 9s);
    std::vector<std::byte> snapshot(crowd[4].snapshotSize());
    ASSERT_TRUE(crowd[4].takeSnapshot(snapshot));
    crowd.update(5s);
    ASSERT_TRUE(crowd[4].rollBack(snapshot));
    EXPECT_EQ(crowd[4].nextDeadline(), 9s);
    EXPECT_EQ(crowd[0].nextDeadline(), 4s);
}

TEST_F(Doors, WhatIsMovedOutOfACrowdOutlivesIt) {
    addSleepers(2);
    crowd[0].set(variable("wear"), 0.5);
    std::swap(crowd[0], crowd[1]);
    Instance leaver(std::move(crowd[1]));
    crowd.update(1s);
    EXPECT_EQ(crowd[0].nextDeadline(), 8s);
    crowd = Crowd(host);
    EXPECT_EQ(leaver.get(variable("wear")).asFloat(), 0.5);
    EXPECT_EQ(leaver.nextDeadline(), 9s);
}

TEST_F(Doors, OnlyAChangeWakesASleeper) {
    addSleepers(3);
    Instance& kept = crowd[1];
    EXPECT_TRUE(crowd.setEach(variable("distance"), std::array{9.0F, 9.0F, 9.0F}));
    EXPECT_EQ(activePaths(kept), "Shut");
    EXPECT_EQ(kept.get(variable("distance")).asFloat(), 9);
    EXPECT_EQ(crowd.awakeCount(), 0U);
    kept.set(variable("distance"), 1.0);
    EXPECT_EQ(crowd.awakeCount(), 1U);
    EXPECT_EQ(crowd.update(0s), Outcome::Taken);
    EXPECT_EQ(activePaths(kept), "Open");
}

TEST_F(Doors, MembersThatAreNotRunningAreLeftAlone) {
    crowd.add();
    crowd.add().start();
    crowd[1].send("kick");
    EXPECT_EQ(crowd.update(20s), Outcome::Ignored);
    EXPECT_THAT(faults, ElementsAre());
    EXPECT_EQ(crowd.awakeCount(), 0U);
    int owner = 0;
    crowd.reset(1, &owner).start();
    crowd.update(20s);
    EXPECT_EQ(crowd[1].owner(), &owner);
    EXPECT_EQ(activePaths(crowd[1]), "Rusty");
    EXPECT_FALSE(crowd[0].isStarted());
}

TEST_F(Doors, ACallbackFindsEveryOtherMemberBeforeItsUpdateOrAfterIt) {
    addSleepers(2);
    crowd.setEach(variable("distance"), std::array{1.0, 1.0});
    crowd.update(0s);
    std::vector<std::string> seen;
    onCreak = [&](Instance& door) {
        const Instance& other = crowd[&door == &crowd[0] ? 1 : 0];
        seen.push_back(activePaths(other) + " " + toText(other.get(variable("wear"))));
    };
    crowd.update(2s);
    EXPECT_THAT(seen, ElementsAre("Open 0", "Rusty 2"));
}

TEST_F(Doors, MembersCallTheGameInTheOrderOfTheirIndexes) {
    addSleepers(700);
    // Some wake early, and some get to their call through update code.
    for (std::size_t index = 0; index < crowd.size(); index += 3) {
        crowd[index].set(variable("distance"), 1.0);
        crowd[index].update(0s);
        crowd[index / 2].save();
    }
    std::size_t next = 0;
    onCreak = [&](Instance& door) { EXPECT_EQ(&door, &crowd[next++]); };
    crowd.update(std::chrono::duration<float>(9));
    EXPECT_EQ(next, crowd.size());
}

TEST_F(Doors, ACrowdThatWasMovedFromIsEmpty) {
    addSleepers(3);
    Crowd other(std::move(crowd));
    // NOLINTBEGIN(bugprone-use-after-move)
    EXPECT_EQ(crowd.size(), 0U);
    EXPECT_EQ(crowd.update(9s), Outcome::Ignored);
    // NOLINTEND(bugprone-use-after-move)
    EXPECT_EQ(other.update(9s), Outcome::Taken);
}

TEST_F(Doors, ACallbackCanAddAndResetMembers) {
    addSleepers(2);
    onCreak = [&](Instance&) {
        crowd.reset(1);
        while (crowd.size() < 700)
            crowd.add().start();
    };
    crowd.update(9s);
    EXPECT_THAT(faults, ElementsAre());
    EXPECT_FALSE(crowd[1].isStarted());
    EXPECT_EQ(crowd[2].nextDeadline(), 10s);
    EXPECT_EQ(crowd[699].nextDeadline(), 10s);
}

TEST_F(Doors, AnUpdateCallbackThatComesLaterWakesEveryone) {
    addSleepers(3);
    double total = 0;
    host.onUpdate("Shut", [&](Instance&, double dt) { total += dt; });
    for (int frame = 0; frame < 10; ++frame)
        crowd.update(500ms);
    EXPECT_EQ(total, 15);
    EXPECT_EQ(crowd[0].nextDeadline(), 4s);
}

TEST_F(Doors, MembersRunOnAfterAReloadAndCanCatchUp) {
    addSleepers(2);
    std::string edited = machineText(doorMachine);
    edited.replace(edited.find(R"("to": "Rusty")"), 13, R"("to": "Open")");
    ASSERT_TRUE(reload(host, edited));
    EXPECT_TRUE(crowd[1].catchUp());
    crowd.update(9s);
    EXPECT_EQ(activePaths(crowd[0]), "Rusty");
    EXPECT_EQ(crowd[1].get(variable("wear")).asFloat(), 9);
}

TEST_F(Doors, SetEachChecksValuesAsSetDoes) {
    addSleepers(3);
    EXPECT_TRUE(crowd.setEach(variable("uses"), std::array{2, 7}, 1));
    EXPECT_TRUE(crowd.setEach(variable("locked"), std::array{true, false}));
    EXPECT_TRUE(crowd.setEach(variable("wear"), std::array{4}));
    EXPECT_EQ(crowd[1].get(variable("uses")).asInt(), 2);
    EXPECT_EQ(crowd[2].get(variable("uses")).asInt(), 3);
    EXPECT_TRUE(crowd[0].get(variable("locked")).asBool());
    EXPECT_EQ(crowd[0].get(variable("wear")).asFloat(), 4);
    EXPECT_FALSE(crowd.setEach(variable("distance"), std::array{10.0, std::nan(""), 5.0}));
    EXPECT_THAT(faults, ElementsAre(FaultKind::OutOfRange, FaultKind::WrongValue));
    EXPECT_EQ(crowd[0].get(variable("distance")).asFloat(), 9);
    EXPECT_EQ(crowd[2].get(variable("distance")).asFloat(), 5);
    EXPECT_FALSE(crowd.setEach(variable("distance"), std::array{3.0, 3.0}, 2));
    EXPECT_EQ(crowd[2].get(variable("distance")).asFloat(), 5);
}

TEST_F(Doors, AWrongTimeIsOneFault) {
    addSleepers(3);
    EXPECT_EQ(crowd.update(-1.0), Outcome::Faulted);
    EXPECT_EQ(crowd.update(1e300), Outcome::Faulted);
    EXPECT_THAT(faults, ElementsAre(FaultKind::NegativeTime, FaultKind::Overflow));
    EXPECT_EQ(crowd[0].nextDeadline(), 9s);
}

TEST_F(Doors, TheClockOutlastsAnyTime) {
    addSleepers(1);
    for (int round = 0; round < 5; ++round) {
        crowd.update(std::chrono::nanoseconds::max());
        crowd.reset(0).start();
        addSleepers(1);
        EXPECT_EQ(crowd[0].nextDeadline(), 9s);
    }
}

TEST_F(Doors, UpdatingAllocatesNothing) {
    addSleepers(300);
    const std::size_t before = allocationsSoFar();
    for (int frame = 0; frame < 100; ++frame) {
        crowd[frame].set(variable("distance"), 1.0);
        crowd.update(100ms);
    }
    EXPECT_EQ(allocationsSoFar(), before);
}

TEST(Crowd, AGuardOnDtKeepsAMemberAwake) {
    const Host host(load(machineText(R"("states": [
        {"name": "Smooth", "transitions": [{"if": "dt > 0.5", "to": "Lagging"}], "states": [{"name": "Inside"}]},
        {"name": "Lagging"}])"))
                        .program);
    Crowd crowd(host);
    crowd.add().start();
    for (int frame = 0; frame < 20; ++frame)
        crowd.update(16ms);
    crowd.update(1s);
    EXPECT_EQ(activePaths(crowd[0]), "Lagging");
}

TEST(Crowd, MembersMayAllBeInDifferentStates) {
    std::string states;
    for (int state = 0; state < 300; ++state) {
        const std::string number = std::to_string(state);
        states.append(state == 0 ? "" : ",").append(R"({"name": "S)").append(number);
        states.append(R"(", "update": "sum += dt * )").append(number);
        states.append(R"(", "transitions": [{"on": "next", "to": "S)").append(std::to_string((state + 1) % 300));
        states.append(R"("}]})");
    }
    const Host host(
        load(machineText(R"("variables": [{"name": "sum", "type": "float"}], "states": [)" + states + "]")).program);
    Crowd crowd(host);
    for (int index = 0; index < 300; ++index) {
        crowd.add().start();
        for (int step = 0; step < index; ++step)
            crowd[index].send("next");
    }
    crowd.update(2s);
    for (int index = 0; index < 300; ++index)
        EXPECT_EQ(crowd[index].get(*host.program().findVariable("sum")).asFloat(), 2 * index);
}

} // namespace
} // namespace stateyard::test
