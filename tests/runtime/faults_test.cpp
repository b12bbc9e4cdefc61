#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gmock/gmock.h>

#include <cmath>

namespace stateyard::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::string withCapacities(const std::string& capacities, const std::string& action) {
    return R"~("capacities": {)~" + capacities + R"~(}, "variables": [{"name": "text", "type": "string"}],
        "states": [{"name": "A", "transitions": [{"on": "go", "do": ")~" +
           action + R"~("}, {"on": "*", "do": "log(eventName)"}]}])~";
}

// Takes `steps` microsteps after the event's own.
std::string countingTo(int steps) {
    return R"~("variables": [{"name": "n", "type": "int"}], "states": [
        {"name": "A", "transitions": [{"on": "go", "to": "B"}]},
        {"name": "B", "transitions": [{"do": "n++", "if": "n < )~" +
           std::to_string(steps) + "\"}]}]";
}

} // namespace

TEST(Faults, TheWriteAndTheRestOfTheBlockAreSkippedAndTheMachineGoesOn) {
    Rig rig(R"~("variables": [{"name": "tries", "type": "int", "initial": 3, "max": 3}], "states": [
        {"name": "A", "transitions": [{"on": "e", "do": "log('before')\n  tries += 1\nlog('never')", "to": "B"}]},
        {"name": "B", "entry": "log('after')"}])~");
    EXPECT_EQ(rig.send("e"), "-A before [state 'A', transition 1 (on e), action, line 2, column 3: "
                             "'tries' cannot be 4: its max is 3] +B after");
    EXPECT_EQ(rig.get("tries"), "3");
}

TEST(Faults, EachKindOfCodeIsNamedAsThePlace) {
    Rig rig(R"~("entry": "log(1 / 0)", "states": [{"name": "P", "states": [
        {"name": "A", "update": "log( 1 % 0)", "exit": "log(  1 / 0)", "transitions": [
            {"on": "e", "if": "1 / 0 > 0", "to": "A"}, {"on": "e", "to": "B"}, {"after": "2 / 0", "to": "B"}]},
        {"name": "B"}]}])~");
    EXPECT_EQ(rig.start(), "[the machine, entry code, column 7: division by zero] +P +A "
                           "[state 'P/A', transition 3 (after 2 / 0), time, column 3: division by zero]");
    EXPECT_EQ(rig.update(99), "[state 'P/A', update code, column 8: division by zero]");
    EXPECT_EQ(rig.send("e"), "[state 'P/A', transition 1 (on e), guard, column 3: division by zero] "
                             "[state 'P/A', exit code, column 9: division by zero] -A +B");
}

TEST(Faults, AClampedVariableStopsAtItsLimits) {
    Rig rig(R"~("variables": [{"name": "hp", "type": "int", "initial": 5, "min": 0, "max": 9, "clamp": true}],
        "states": [{"name": "A", "entry": "hp -= 7; log(hp); hp = 100; log(hp)"}])~");
    EXPECT_EQ(rig.start(), "+A 0 9");
    EXPECT_TRUE(rig.set("hp", -1));
    EXPECT_EQ(rig.get("hp"), "0");
}

TEST(Faults, ATimerWithoutAUsableTimeDoesNotStart) {
    Rig rig(R"~("states": [{"name": "A", "transitions": [{"every": "0s"}, {"after": "1e10"}]}])~");
    EXPECT_EQ(rig.start(), "+A [state 'A', transition 1 (every 0s), time, column 1: 'every' needs a time above zero] "
                           "[state 'A', transition 2 (after 1e10), time, column 1: overflow: the result is too large]");
    EXPECT_FALSE(rig.instance.nextDeadline());
}

TEST(Faults, TheGamesOwnMistakesAreRefusedAndChangeNothing) {
    Rig rig(R"~("enums": {"Key": ["brass"]},
        "variables": [{"name": "n", "type": "int", "min": 0}, {"name": "x", "type": "float"}, {"name": "key", "type": "Key"}],
        "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int", "min": 1, "max": 9}]}],
        "states": [{"name": "A", "transitions": [{"on": "hit", "do": "log(event.damage)"}]}])~");
    EXPECT_EQ(rig.instance.send("hit"), Outcome::Faulted);
    EXPECT_EQ(rig.instance.update(1.0), Outcome::Faulted);
    EXPECT_EQ(rig.takeRecord(), "[the instance has not been started] [the instance has not been started]");
    EXPECT_EQ(rig.send("hit", {10}), "['damage' cannot be 10: its max is 9]");
    EXPECT_EQ(rig.send("hit", {"ten"}), "[the value given for 'damage' is not an int]");
    EXPECT_EQ(rig.send("hit", {1, 2}), "['hit' was sent with more fields than it declares]");
    EXPECT_EQ(rig.send("hit"), "1");
    EXPECT_EQ(rig.update(-1), "[update needs a time of zero or more]");
    EXPECT_EQ(rig.update(std::nan("")), "[update needs a time of zero or more]");
    EXPECT_EQ(rig.update(HUGE_VAL), "[overflow: the result is too large]");
    EXPECT_FALSE(rig.set("n", -1) || rig.set("n", 1.5) || rig.set("n", true) || rig.set("x", HUGE_VAL) ||
                 rig.set("key", "iron") || rig.set("key", 1));
    EXPECT_EQ(rig.get("n") + rig.get("x") + rig.get("key"), "00brass");
}

TEST(Faults, AWaitingChoiceKeepsItsEventUntilAnotherComes) {
    Rig rig(R"~("variables": [{"name": "armour", "type": "int", "initial": 5}],
        "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}], "states": [
        {"name": "A", "transitions": [{"on": "hit", "to": "Hurt"}]},
        {"name": "Hurt", "kind": "choice", "transitions": [{"if": "event.damage > armour", "to": "A"}]}])~");
    EXPECT_EQ(rig.send("hit", {3}), "-A +Hurt");
    rig.set("armour", 2);
    EXPECT_EQ(rig.update(1), "-Hurt +A");
    rig.send("hit", {1});
    EXPECT_EQ(rig.send("other"),
              "[state 'Hurt', transition 1, guard, column 7: the event last taken up has no field 'damage']");
}

TEST(Capacities, AFullQueueDropsTheEventAndNamesTheKey) {
    EXPECT_THAT(Rig(withCapacities(R"("raised": 2)", "raise('a'); raise('b'); raise('c')")).send("go"),
                EndsWith(R"(column 25: 'c' was dropped: the queue of raised events is full; )"
                         R"(raise the machine's "raised" capacity] a b)"));
    EXPECT_THAT(
        Rig(withCapacities(R"("sent": 1)", "send('a'); send('b')")).send("go"),
        EndsWith(R"('b' was dropped: the queue of sent events is full; raise the machine's "sent" capacity] a)"));
    Rig rig(withCapacities(R"("delayed": 1)", "send('a', 1s); send('b', 1s)"));
    EXPECT_THAT(rig.send("go"), EndsWith(R"(raise the machine's "delayed" capacity])"));
    EXPECT_EQ(rig.update(1), "a");
}

TEST(Capacities, TheDefaultsAre64Raised32SentAnd16Delayed) {
    for (const auto& [call, room] : {std::pair("raise('a');", 64), {"send('a');", 32}, {"send('a', 1s);", 16}}) {
        EXPECT_THAT(Rig(withCapacities("", repeated(call, room))).send("go"), Not(HasSubstr("dropped"))) << call;
        EXPECT_THAT(Rig(withCapacities("", repeated(call, room + 1))).send("go"), HasSubstr("dropped")) << call;
    }
}

TEST(Capacities, AStringHolds64BytesOrTheLongestThatTheMachineStores) {
    Rig usual(withCapacities("", ""));
    EXPECT_TRUE(usual.set("text", std::string(64, 'x')));
    EXPECT_FALSE(usual.set("text", std::string(65, 'y')));
    EXPECT_EQ(usual.takeRecord(),
              R"([the text for 'text' is longer than 64 bytes; raise the machine's "string" capacity])");
    EXPECT_EQ(usual.get("text"), std::string(64, 'x'));
    const std::string speech(100, 'z');
    EXPECT_EQ(Rig(withCapacities(R"("string": 4)", "text = '" + speech + "'; log(text)")).send("go"), speech);
}

TEST(Capacities, AllRegionsCanBeDoneAtOnceHoweverSmallTheQueue) {
    std::string regions;
    for (int region = 0; region < 100; ++region)
        regions += R"({"name": "R)" + std::to_string(region) + R"(", "states": [{"name": "F", "kind": "final"}]},)";
    regions.pop_back();
    Rig rig(R"("capacities": {"raised": 1}, "states": [{"name": "P", "kind": "parallel", "states": [)" + regions +
            R"(], "transitions": [{"on": "done.state.P", "to": "Next"}]}, {"name": "Next"}])");
    EXPECT_EQ(rig.instance.start(), Outcome::Taken);
    EXPECT_EQ(rig.active(), "Next");
}

TEST(EndlessLoops, TenThousandMicrostepsAreAllowedAndNoMore) {
    EXPECT_EQ(Rig(countingTo(9'999)).send("go"), "-A +B");
    Rig rig(countingTo(10'000));
    EXPECT_EQ(rig.send("go"), "-A +B [endless loop through 'B': 10000 steps with no time passing]");
    EXPECT_EQ(rig.get("n"), "9999");
}

TEST(EndlessLoops, TheErrorNamesTheStatesAndTheQueuesAreEmptied) {
    Rig rig(R"~("transitions": [{"on": "left over", "do": "log('stale')"}, {"on": "stop", "to": "Rest"}], "states": [
        {"name": "Rest", "transitions": [{"on": "go", "do": "send('left over')", "to": "Ping"}]},
        {"name": "Ping", "entry": "raise('e')", "transitions": [{"on": "e", "to": "Pong"}]},
        {"name": "Pong", "entry": "raise('e')", "transitions": [{"on": "e", "to": "Ping"}]}])~");
    EXPECT_THAT(rig.send("go"), EndsWith("[endless loop through 'Pong', 'Ping': 10000 steps with no time passing]"));
    EXPECT_EQ(rig.send("stop"), "-Pong +Rest");
}

TEST(EndlessLoops, TimersOfNoLengthLoopAndTheRestOfTheUpdateIsDropped) {
    Rig rig(R"~("update": "log('never')", "transitions": [{"after": "1s"}],
        "states": [{"name": "A", "transitions": [{"after": "0s", "to": "A"}]}])~");
    EXPECT_THAT(rig.update(2), EndsWith("+A [endless loop through 'A': 10000 steps with no time passing]"));
}

TEST(EndlessLoops, ManyStepsAreNoLoopWhileTimePasses) {
    Rig rig(R"~("variables": [{"name": "n", "type": "int"}],
        "states": [{"name": "A", "transitions": [{"every": "1ms", "do": "n++"}]}])~");
    EXPECT_EQ(rig.update(30), "");
    EXPECT_EQ(rig.get("n"), "30000");
}

TEST(EndlessLoops, ManyStepsAreNoLoopWhileQueuedUpdatesPassTime) {
    Rig rig(R"~("variables": [{"name": "n", "type": "int"}], "functions": [{"name": "skip"}],
        "states": [{"name": "A", "update": "n += 6000", "transitions": [
            {"if": "n > 0", "do": "n--"}, {"on": "go", "do": "skip(); skip()"}]}])~");
    rig.host.bind("skip", [](Instance& self) { self.update(1.0); });
    EXPECT_EQ(rig.send("go"), "");
    EXPECT_EQ(rig.get("n"), "0");
}

TEST(EndlessLoops, AGameThatAlwaysCallsBackIsStopped) {
    Rig rig(R"~("functions": [{"name": "again", "returns": "bool"}],
        "states": [{"name": "A", "transitions": [{"on": "e", "if": "again()"}]}])~");
    rig.host.bind("again", [](Instance& self) { return self.send("e") == Outcome::Taken; });
    rig.host.onUpdate("A", [](Instance& self, double) { self.update(1.0); });
    EXPECT_EQ(rig.send("e"), "[endless loop: 10000 steps with no time passing]");
    EXPECT_THAT(rig.update(1), HasSubstr("[endless loop"));
}

} // namespace stateyard::test
