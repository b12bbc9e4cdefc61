#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

enum class KeyInGame : std::uint8_t { Brass, Iron };

constexpr const char* everyTypeOfFunction = R"~("enums": {"Key": ["brass", "iron"]}, "functions": [
    {"name": "take", "parameters": [{"name": "b", "type": "bool"}, {"name": "n", "type": "int"}, {"name": "x", "type": "float"},
                                    {"name": "s", "type": "string"}, {"name": "k", "type": "Key"}]},
    {"name": "key", "returns": "Key"}, {"name": "word", "parameters": [{"name": "n", "type": "int"}], "returns": "string"}],
    "states": [{"name": "A", "entry": "take(true, -3, 2, 'hi', 'iron'); log(key(), word(1) == word(2), word(3))"}])~";

class SpellingTracer : public Tracer {
public:
    explicit SpellingTracer(Rig& rig) : rig_(rig) {}

    void eventTaken(const Instance& from, EventId event) override { rig_.note("event:" + from.program().name(event)); }
    void timerFired(const Instance&, TransitionId id) override { note("timer", id); }
    void guardTried(const Instance&, TransitionId id, bool held) override { note(held ? "held" : "failed", id); }
    void microstepBegan(const Instance&) override { rig_.note("("); }
    void stateExited(const Instance& from, StateId state) override { rig_.note("-" + from.program().name(state)); }
    void transitionTaken(const Instance&, TransitionId id) override { note("taken", id); }
    void stateEntered(const Instance& from, StateId state) override { rig_.note("+" + from.program().name(state)); }
    void microstepEnded(const Instance&) override { rig_.note(")"); }

private:
    void note(const std::string& what, TransitionId id) { rig_.note(what + ":" + std::to_string(indexOf(id))); }

    Rig& rig_;
};

} // namespace

TEST(Hosts, PlainLambdasTakeAndGiveEveryType) {
    Rig rig(everyTypeOfFunction);
    rig.host.bind("take", [&](bool b, int n, float x, const std::string& s, KeyInGame k) {
        rig.note(toText(b) + toText(n) + toText(x / 4.0) + s + toText(k == KeyInGame::Iron));
    });
    rig.host.bind("key", [] { return KeyInGame::Iron; });
    rig.host.bind("word", [](int n) { return std::string(n, 'w'); });
    EXPECT_EQ(rig.start(), "+A true-30.5hitrue iron false www");
}

TEST(Hosts, AnEnumMayAlsoBeSeenAsItsNameOrItsPosition) {
    Rig rig(everyTypeOfFunction);
    rig.host.bind("take", [&](bool, int, double, std::string_view, std::string_view key) { rig.note(key); });
    rig.host.bind("key", [] { return 1; });
    rig.host.bind("word", [](int) { return "same"; });
    EXPECT_EQ(rig.start(), "+A iron iron true same");
}

TEST(Hosts, AllThatIsMissingIsReportedAtOnceAndNothingStarts) {
    Rig rig(everyTypeOfFunction);
    rig.host.bind("word", [](double) { return "wrong parameter"; });
    rig.host.bind("kee", [] { return 0; });
    rig.host.onEnter("Nowhere", [](Instance&) {});
    EXPECT_THAT(rig.host.problems(),
                testing::ElementsAre(
                    "the machine declares no function 'kee'", "no state, or more than one, is called 'Nowhere'",
                    "take(b: bool, n: int, x: float, s: string, k: Key) is not bound", "key(): Key is not bound",
                    "word(n: int): string is bound to a function of other types"));
    EXPECT_THAT(rig.start(),
                testing::StartsWith("[the machine cannot start: the machine declares no function 'kee'; no"));
    EXPECT_FALSE(rig.instance.isStarted());
}

TEST(Hosts, AResultThatTheMachineCannotHoldIsAFault) {
    Rig rig(everyTypeOfFunction);
    rig.host.bind("take", [](bool, int, double, std::string_view, int) {});
    rig.host.bind("key", [] { return "gold"; });
    rig.host.bind("word", [](int) { return ""; });
    EXPECT_EQ(rig.start(),
              "+A [state 'A', entry code, column 38: the value given for 'key' is not one of 'brass', 'iron']");
}

TEST(Hosts, AnUntypedFunctionThatGivesNoResultGivesTheUsualValue) {
    Rig rig(everyTypeOfFunction);
    for (const char* name : {"take", "key", "word"})
        rig.host.bind(*rig.host.program().findFunction(name), [](HostCall&) {});
    EXPECT_EQ(rig.start(), "+A brass true ");
}

TEST(Hosts, AStatesCallbacksRunAfterItsOwnCode) {
    Rig rig(R"~("states": [{"name": "P", "entry": "log('entry')", "update": "log('update')", "exit": "log('exit')",
        "states": [{"name": "C", "entry": "log('inner')", "update": "log('inner')"}],
        "transitions": [{"on": "e", "to": "Q"}]}, {"name": "Q"}])~");
    rig.host.onEnter("P", [&](Instance&) { rig.note("replaced"); });
    rig.host.onEnter("P", [&](Instance&) { rig.note("onEnter"); });
    rig.host.onUpdate("P", [&](Instance&, double dt) { rig.note("onUpdate " + toText(dt)); });
    rig.host.onExit("P", [&](Instance&) { rig.note("onExit"); });
    EXPECT_EQ(rig.start(), "+P entry onEnter +C inner");
    EXPECT_EQ(rig.update(0.25), "update onUpdate 0.25 inner");
    EXPECT_EQ(rig.send("e"), "-C exit onExit -P +Q");
}

TEST(Hosts, CallsFromAHostFunctionQueueBehindTheEventsAlreadySent) {
    Rig rig(R"~("functions": [{"name": "call", "returns": "int"}],
        "events": [{"name": "own", "fields": [{"name": "n", "type": "int"}]}, {"name": "game", "fields": [{"name": "n", "type": "int"}]}],
        "states": [{"name": "A", "update": "log('update', dt)", "transitions": [
            {"on": "go", "do": "send('own', {n: 1}); send('own', {n: call()})"},
            {"on": ["own", "game"], "do": "log(eventName, event.n)"}]}])~");
    rig.host.bind("call", [](Instance& self) {
        self.send("game", {7});
        return self.update(2.0) == Outcome::Queued ? 2 : 0;
    });
    EXPECT_EQ(rig.send("go"), "own 1 game 7 update 2 own 2");
}

TEST(Hosts, AStringKeepsItsValueWhileAHostFunctionWritesItsVariable) {
    Rig rig(R"~("variables": [{"name": "text", "type": "string", "initial": "old"}],
        "functions": [{"name": "rename", "returns": "string"}, {"name": "show", "parameters": [{"name": "s", "type": "string"}]}],
        "states": [{"name": "A", "entry": "log(text == rename(), text); show(text)"}])~");
    rig.host.bind("show", [&](std::string_view text) {
        rig.set("text", "spoilt");
        rig.note(text);
    });
    rig.host.bind("rename", [&] { return rig.set("text", "new") ? "old" : "refused"; });
    EXPECT_EQ(rig.start(), "+A true new new");
}

TEST(Hosts, TheGameMayDecideChanceWithinTheRangeAskedFor) {
    Rig rig(R"~("states": [{"name": "A", "transitions": [{"on": "e", "do": "log(randomInt(2, 5))"}]}])~");
    double offset = 0;
    rig.host.onRandom([&](Instance&, RandomRequest request) { return request.high + offset; });
    EXPECT_EQ(rig.send("e"), "5");
    offset = 1;
    EXPECT_THAT(rig.send("e"), testing::EndsWith("'randomInt' cannot be 6: its max is 5]"));
}

TEST(Hosts, FaultsGoToStandardErrorUntilTheGameTakesThem) {
    const Host host(programOf(R"~("states": [{"name": "A", "entry": "log(1 / 0)"}])~"));
    testing::internal::CaptureStderr();
    EXPECT_EQ(Instance(host).start(), Outcome::Faulted);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "Test: state 'A', entry code, column 7: division by zero\n");
}

TEST(Tracers, EachPhaseOfAStepIsReportedInOrder) {
    Rig rig(R"~("states": [
        {"name": "A", "exit": "log('exit')", "transitions": [
            {"on": "e", "if": "false"}, {"on": "e", "if": "true", "do": "log('action')", "to": "B"}]},
        {"name": "B", "entry": "log('entry'); raise('unheard')", "transitions": [{"after": "1s", "to": "A"}]}])~");
    SpellingTracer tracer(rig);
    rig.host.setTracer(&tracer);
    EXPECT_EQ(rig.start(), "( +Test +A )");
    EXPECT_EQ(rig.send("e"), "event:e failed:0 held:1 ( exit -A taken:1 action +B entry ) event:unheard");
    EXPECT_EQ(rig.update(1), "timer:2 ( -B taken:2 +A )");
}

} // namespace stateyard::test
