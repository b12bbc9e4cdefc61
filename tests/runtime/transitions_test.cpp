// Which transition an event takes, and what that leaves and enters.
#include "tests/support/rig.h"

#include <gtest/gtest.h>

namespace stateyard::test {

TEST(Transitions, TheInnermostAndFirstListedWithATrueGuardIsTaken) {
    Rig rig(R"~("transitions": [{"on": "*", "do": "log('machine')"}], "states": [
        {"name": "P", "transitions": [{"on": ["a", "b"], "do": "log('parent')"}], "states": [
            {"name": "C", "transitions": [{"on": ["a", "b"], "if": "false", "do": "log('never')"},
                {"on": "a", "do": "log('first')"}, {"on": "a", "do": "log('second')"}]}]}])~");
    EXPECT_EQ(rig.send("a"), "first");
    EXPECT_EQ(rig.send("b"), "parent");
    EXPECT_EQ(rig.send("c"), "machine");
}

TEST(Transitions, AGuardAboveSeveralRegionsIsTriedForEachLeafButTakenOnce) {
    Rig rig(R"~("kind": "parallel", "functions": [{"name": "ask", "returns": "bool"}],
        "transitions": [{"on": ["e", "e.x"], "if": "ask()", "do": "log('taken')"}],
        "states": [{"name": "A"}, {"name": "B"}])~");
    rig.host.bind("ask", [&] {
        rig.note("asked");
        return true;
    });
    EXPECT_EQ(rig.send("e.x"), "asked asked taken");
}

TEST(Transitions, RegionsLeaveLastFirstThenActThenEnterFirstFirst) {
    Rig rig(R"~("kind": "parallel", "states": [
        {"name": "L", "states": [{"name": "L1", "transitions": [{"on": "e", "do": "log('left')", "to": "L2"}]}, {"name": "L2"}]},
        {"name": "R", "states": [{"name": "R1", "transitions": [{"on": "e", "do": "log('right')", "to": "R2"}]}, {"name": "R2"}]}])~");
    EXPECT_EQ(rig.start(), "+L +L1 +R +R1");
    EXPECT_EQ(rig.send("e"), "-R1 -L1 left right +L2 +R2");
}

TEST(Transitions, OfTwoThatConflictTheInnerWinsElseTheFirst) {
    constexpr const char* machine = R"~("states": [
        {"name": "P", "kind": "parallel", "transitions": [{"on": "inner", "to": "X"}], "states": [
            {"name": "L", "transitions": [{"on": "first", "to": "X"}]},
            {"name": "R", "states": [{"name": "R1", "transitions": [{"on": ["inner", "first"], "to": "R2"}]}, {"name": "R2"}]}]},
        {"name": "X"}])~";
    EXPECT_EQ(Rig(machine).send("inner"), "-R1 +R2");
    EXPECT_EQ(Rig(machine).send("first"), "-R1 -R -L -P +X");
}

TEST(Transitions, EventlessOnesComeFirstThenRaisedEventsThenSentOnes) {
    Rig rig(R"~("transitions": [{"on": "*", "do": "log(eventName)"}], "states": [
        {"name": "A", "transitions": [{"on": "go", "do": "send('s1'); raise('r1'); send('s2'); raise('r2')", "to": "B"}]},
        {"name": "B", "transitions": [{"to": "C"}]},
        {"name": "C", "transitions": [{"on": "s1", "do": "log('s1'); raise('r3')"}]}])~");
    EXPECT_EQ(rig.send("go"), "-A +B -B +C r1 r2 s1 r3 s2");
}

TEST(Transitions, WritingAVariableDoesNotStepTheMachineButAnIgnoredEventDoes) {
    Rig rig(R"~("variables": [{"name": "ready", "type": "bool"}],
        "states": [{"name": "A", "transitions": [{"if": "ready", "to": "B"}]}, {"name": "B"}])~");
    rig.start();
    EXPECT_EQ(rig.instance.send("unheard"), Outcome::Ignored);
    rig.set("ready", true);
    EXPECT_EQ(rig.active(), "A");
    EXPECT_EQ(rig.send("unheard"), "-A +B");
}

TEST(Transitions, ATriggerMatchesWholePartsOfADottedName) {
    for (const std::string trigger : {"hit", "hit.*"}) {
        Rig rig(R"~("states": [{"name": "A", "transitions": [{"do": "log(eventName)", "on": ")~" + trigger + "\"}]}]");
        for (const char* event : {"hit", "hit.fire", "hit.fire.big"})
            EXPECT_EQ(rig.send(event), event);
        for (const char* event : {"hitch", "hit-man", "hi", "big.hit", "Hit", ""})
            EXPECT_EQ(rig.send(event), "") << event;
    }
}

TEST(Transitions, AnUnnamedEventHasTheFieldsOfTheNearestNamedOne) {
    Rig rig(R"~("events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}],
        "states": [{"name": "A", "transitions": [{"on": "hit", "do": "log(eventName, event.damage)"}]}])~");
    EXPECT_EQ(rig.send("hit.ice", {4}), "hit.ice 4");
}

TEST(Transitions, InternalKeepsTheSourceOnlyIfItIsNotParallelAndHoldsTheTargets) {
    Rig rig(R"~("states": [
        {"name": "P", "states": [{"name": "C"}], "transitions": [
            {"on": "external", "to": "C"}, {"on": "internal", "to": "C", "internal": true},
            {"on": "targetless", "do": "log('only this')"}, {"on": "out", "to": "Q", "internal": true}]},
        {"name": "Q", "kind": "parallel", "states": [{"name": "R"}],
         "transitions": [{"on": "internal", "to": "R", "internal": true}]}])~");
    EXPECT_EQ(rig.send("external"), "-C -P +P +C");
    EXPECT_EQ(rig.send("internal"), "-C +C");
    EXPECT_EQ(rig.send("targetless"), "only this");
    EXPECT_EQ(rig.send("out"), "-C -P +Q +R");
    EXPECT_EQ(rig.send("internal"), "-R -Q +Q +R");
}

TEST(Transitions, TheMachinesOwnLeaveAllOfItsStatesButNotTheMachine) {
    Rig rig(R"~("entry": "log('machine')", "transitions": [{"on": "e", "to": "C2"}],
        "states": [{"name": "P", "states": [{"name": "C1"}, {"name": "C2"}]}])~");
    EXPECT_EQ(rig.start(), "machine +P +C1");
    EXPECT_EQ(rig.send("e"), "-C1 -P +P +C2");
}

TEST(Transitions, OneBetweenTheMachinesRegionsStartsEveryRegionAgain) {
    Rig rig(R"~("kind": "parallel", "states": [
        {"name": "L", "transitions": [{"on": "e", "to": "R2"}]},
        {"name": "R", "states": [{"name": "R1"}, {"name": "R2"}]}])~");
    EXPECT_EQ(rig.send("e"), "-R1 -R -L +L +R +R2");
}

TEST(Transitions, TargetsAndInitialStatesMayLieInSeveralRegions) {
    Rig rig(
        R"~("transitions": [{"on": "list", "to": ["R2", "L2"]}, {"on": "usual", "to": "P"}], "initial": ["L2", "R1"],
        "states": [{"name": "P", "kind": "parallel", "initial": "R2", "states": [
            {"name": "L", "states": [{"name": "L1"}, {"name": "L2"}]},
            {"name": "R", "states": [{"name": "R1"}, {"name": "R2"}]}]}])~");
    EXPECT_EQ(rig.start(), "+P +L +L2 +R +R1");
    EXPECT_EQ(rig.send("list"), "-R1 -R -L2 -L -P +P +L +L2 +R +R2");
    EXPECT_EQ(rig.send("usual"), "-R2 -R -L2 -L -P +P +L +L1 +R +R2");
}

TEST(Transitions, AStateIsActiveDuringItsOwnEntryAndExitCodeButNotInTheAction) {
    Rig rig(R"~("states": [{"name": "A", "entry": "log(In('A'))", "exit": "log(In('A'))",
        "transitions": [{"on": "e", "do": "log(In('A'))", "to": "A"}]}])~");
    EXPECT_EQ(rig.send("e"), "true -A false +A true");
}

TEST(Choices, AChoiceIsLeftAtOnceOrWaitsUntilAGuardHolds) {
    Rig rig(R"~("variables": [{"name": "n", "type": "int", "initial": 1}], "states": [
        {"name": "A", "transitions": [{"on": "e", "to": "Which"}]},
        {"name": "Which", "kind": "choice", "transitions": [{"if": "n == 1", "to": "A"}, {"if": "n == 2", "to": "B"}]},
        {"name": "B"}])~");
    EXPECT_EQ(rig.send("e"), "-A +Which -Which +A");
    rig.set("n", 0);
    EXPECT_EQ(rig.send("e"), "-A +Which");
    rig.set("n", 2);
    EXPECT_EQ(rig.update(0), "-Which +B");
}

TEST(FinalStates, AParallelStateIsDoneWhenItsLastRegionIs) {
    Rig rig(R"~("states": [{"name": "P", "kind": "parallel",
        "transitions": [{"on": ["done.state.L", "done.state.R", "done.state.P"], "do": "log(eventName)"}], "states": [
            {"name": "L", "states": [{"name": "L1", "transitions": [{"on": "l", "to": "LF"}]}, {"name": "LF", "kind": "final"}]},
            {"name": "R", "states": [{"name": "R1", "transitions": [{"on": "r", "to": "RF"}]}, {"name": "RF", "kind": "final"}]}]}])~");
    EXPECT_EQ(rig.send("r"), "-R1 +RF done.state.R");
    EXPECT_EQ(rig.send("l"), "-L1 +LF done.state.L done.state.P");
    EXPECT_FALSE(rig.instance.isFinished());
}

TEST(FinalStates, TwoStatesOfOneNameHaveDoneEventsOfTheirOwn) {
    Rig rig(R"~("kind": "parallel", "states": [
        {"name": "L", "states": [{"name": "Job", "states": [{"name": "Busy"}, {"name": "End", "kind": "final"}],
            "transitions": [{"on": "done.state.Job", "do": "log('left')"}]}]},
        {"name": "R", "states": [{"name": "Job", "states": [{"name": "End", "kind": "final"}],
            "transitions": [{"on": "done.state.Job", "do": "log('right')"}]}]}])~");
    EXPECT_EQ(rig.start(), "+L +Job +Busy +R +Job +End right");
}

TEST(FinalStates, ATopLevelOneFinishesTheMachineAndStaysActive) {
    Rig rig(
        R"~("update": "log('update')", "transitions": [{"on": "e", "to": "A"}, {"after": "1s", "to": "A"}], "states": [
        {"name": "A", "transitions": [{"on": "stop", "do": "raise('e'); send('e')", "to": "End"}]},
        {"name": "End", "kind": "final", "entry": "log('bye')", "exit": "log('never')"}])~");
    EXPECT_EQ(rig.send("stop"), "-A +End bye");
    EXPECT_TRUE(rig.instance.isFinished());
    EXPECT_EQ(rig.send("e"), "");
    EXPECT_EQ(rig.update(5), "");
    EXPECT_EQ(rig.active(), "End");
    EXPECT_FALSE(rig.instance.nextDeadline());
}

TEST(FinalStates, AParallelMachineFinishesWhenAllItsRegionsAreDone) {
    Rig rig(R"~("kind": "parallel", "states": [
        {"name": "L", "states": [{"name": "LF", "kind": "final"}]},
        {"name": "R", "states": [{"name": "R1", "transitions": [{"on": "e", "to": "RF"}]}, {"name": "RF", "kind": "final"}]}])~");
    rig.start();
    EXPECT_FALSE(rig.instance.isFinished());
    rig.send("e");
    EXPECT_TRUE(rig.instance.isFinished());
    EXPECT_EQ(rig.active(), "L/LF R/RF");
}

TEST(Transitions, AParallelStateIsDoneOnceWhicheverRegionFinishesLast) {
    const auto region = [](const std::string& name) {
        return R"({"name": ")" + name + R"(", "states": [{"name": "On", "transitions": [{"on": [")" + name +
               R"(", "all"], "to": "Over"}]}, {"name": "Over", "kind": "final"}]})";
    };
    const std::string members =
        R"~("capacities": {"raised": 1}, "states": [{"name": "Quest", "kind": "parallel",
        "transitions": [{"on": "done.state.Quest", "do": "log('won')"}], "states": [)~" +
        region("a") + R"(, {"name": "Side", "kind": "parallel", "states": [)" + region("b") +
        R"(, {"name": "Deep", "kind": "parallel", "states": [{"name": "Deeper", "kind": "parallel", "states": [)" +
        region("c") + "]}]}]}]}]";
    std::array<std::string, 3> order{"a", "b", "c"};
    do {
        Rig rig(members);
        EXPECT_EQ(rig.send(order[0]), "-On +Over");
        EXPECT_EQ(rig.send(order[1]), "-On +Over");
        EXPECT_EQ(rig.send(order[2]), "-On +Over won") << order[2];
    } while (std::ranges::next_permutation(order).found);
    EXPECT_EQ(Rig(members).send("all"), "-On -On -On +Over +Over +Over won");
}

} // namespace stateyard::test
