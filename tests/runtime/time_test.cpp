#include "tests/support/rig.h"

#include <gtest/gtest.h>

namespace stateyard::test {

using namespace std::chrono_literals;

TEST(Time, OneLongUpdateFiresWhatManyShortOnesDo) {
    constexpr const char* machine = R"~("transitions": [{"every": "4s", "do": "log('four')"}], "states": [
        {"name": "A", "transitions": [{"after": "1.5s", "to": "B"}]},
        {"name": "B", "entry": "send('back', 3s)", "transitions": [{"on": "back", "to": "A"}]}])~";
    constexpr const char* expected = "-A +B four -B +A -A +B four -B +A";
    EXPECT_EQ(Rig(machine).update(10), expected);
    Rig rig(machine);
    rig.start();
    for (int second = 0; second < 10; ++second)
        rig.instance.update(1s);
    EXPECT_EQ(rig.takeRecord(), expected);
}

TEST(Time, AnUpdateFiresTimersThenRunsUpdateCodeInDocumentOrderThenTriesGuards) {
    Rig rig(R"~("kind": "parallel", "update": "log('machine', dt); raise('late')",
        "variables": [{"name": "seen", "type": "bool"}], "states": [
        {"name": "L", "update": "log('L')", "states": [
            {"name": "L1", "update": "log('never')", "transitions": [{"after": "1s", "do": "log(dt)", "to": "L2"}]},
            {"name": "L2", "update": "seen = true", "transitions": [{"if": "seen", "do": "log(dt)", "to": "L3"}]},
            {"name": "L3", "update": "log('never')", "transitions": [{"on": ["late", "e"], "do": "log(eventName, dt)"}]}]},
        {"name": "R", "update": "log('R')"}])~");
    EXPECT_EQ(rig.update(2.5), "-L1 0 +L2 machine 2.5 L R -L2 2.5 +L3 late 2.5");
    EXPECT_EQ(rig.send("e"), "e 0");
}

TEST(Time, ThoseDueTogetherFireInStartingOrderAndEveryKeepsItsPlace) {
    Rig rig(R"~("states": [{"name": "A", "entry": "send('e', 2s)", "transitions": [
        {"every": "1s", "do": "log('every')"}, {"after": "2s", "do": "log('after')"}, {"on": "e", "do": "log('event')"}]}])~");
    EXPECT_EQ(rig.update(2), "every event every after");
}

TEST(Time, LeavingAStateCancelsItsTimerButNotItsDelayedEvent) {
    Rig rig(R"~("transitions": [{"on": "late", "do": "log('late')"}], "states": [
        {"name": "A", "entry": "send('late', 2s)", "transitions": [{"after": "1s", "do": "log('timer')"}, {"on": "e", "to": "B"}]},
        {"name": "B"}])~");
    rig.send("e");
    EXPECT_EQ(rig.instance.nextDeadline(), 2s);
    EXPECT_EQ(rig.update(5), "late");
    EXPECT_FALSE(rig.instance.nextDeadline());
}

TEST(Time, ASelfTransitionStartsTheTimerAgain) {
    Rig rig(
        R"~("states": [{"name": "A", "transitions": [{"after": "1s", "do": "log('now')"}, {"on": "e", "to": "A"}]}])~");
    rig.update(0.9);
    rig.send("e");
    EXPECT_EQ(rig.update(0.9), "");
    EXPECT_EQ(rig.update(0.1), "now");
}

TEST(Time, AfterIsSpentEvenIfItsGuardIsFalse) {
    Rig rig(R"~("variables": [{"name": "ready", "type": "bool"}], "states": [{"name": "A", "transitions": [
        {"after": "1s", "if": "ready", "do": "log('after')"}, {"every": "1s", "if": "ready", "do": "log('every')"}]}])~");
    EXPECT_EQ(rig.update(1), "");
    rig.set("ready", true);
    EXPECT_EQ(rig.update(2), "every every");
}

TEST(Time, EveryDoesNotDriftAndKeepsThePeriodThatItStartedWith) {
    Rig rig(R"~("variables": [{"name": "n", "type": "int"}, {"name": "period", "type": "float", "initial": 9}],
        "states": [{"name": "A", "entry": "period = 100ms", "transitions": [{"every": "period", "do": "n++; period = 5"}]}])~");
    for (int frame = 0; frame < 10'000; ++frame)
        rig.update(0.017);
    EXPECT_EQ(rig.get("n"), "1700");
    EXPECT_EQ(rig.instance.nextDeadline(), 100ms);
}

TEST(Time, ATimerIsNotAnEvent) {
    Rig rig(R"~("states": [{"name": "A", "transitions": [
        {"on": "*", "do": "log('any')"}, {"every": "1s", "do": "log('<' + eventName + '>')"}]}])~");
    EXPECT_EQ(rig.update(1), "<>");
    rig.send("last");
    EXPECT_EQ(rig.update(1), "<last>");
}

TEST(Time, AZeroOrNegativeAfterWaitsForTheNextUpdate) {
    Rig rig(R"~("states": [{"name": "A", "transitions": [{"after": "0s", "to": "B"}]},
        {"name": "B", "transitions": [{"after": "-5", "to": "C"}]}, {"name": "C"}])~");
    EXPECT_EQ(rig.start(), "+A");
    EXPECT_EQ(rig.send("e"), "");
    EXPECT_EQ(rig.update(0), "-A +B -B +C");
}

TEST(Time, DurationsAreRoundedToTheNearestNanosecond) {
    Rig rig(R"~("states": [{"name": "A", "transitions": [{"after": "1.6e-9", "do": "log('now')"}]}])~");
    EXPECT_EQ(rig.update(1.4e-9), "");
    EXPECT_EQ(rig.instance.nextDeadline(), 1ns);
    EXPECT_EQ(rig.update(0.6e-9), "now");
}

TEST(Time, CancelDropsEveryDelayedEventWithThatIdAndZeroIsNoDelay) {
    Rig rig(R"~("states": [{"name": "A", "transitions": [
        {"on": "go", "do": "send('a', 1s, 'x'); send('b', 2s, 'y'); send('c', 3s, 'x'); send('d', 4s); send('now', 0s, 'x'); cancel('x')"},
        {"on": "*", "do": "log(eventName)"}]}])~");
    EXPECT_EQ(rig.send("go"), "now");
    EXPECT_EQ(rig.update(9), "b d");
}

TEST(Time, ADelayedEventCarriesTheFieldsThatItWasSentWith) {
    Rig rig(R"~("variables": [{"name": "word", "type": "string", "initial": "old"}],
        "events": [{"name": "say", "fields": [{"name": "text", "type": "string"}, {"name": "volume", "type": "float"}]}],
        "states": [{"name": "A", "entry": "send('say', {volume: 0.5, text: word}, 1s); word = 'new'",
            "transitions": [{"on": "say", "do": "log(event.text, event.volume)"}]}])~");
    EXPECT_EQ(rig.update(1), "old 0.5");
}

} // namespace stateyard::test
