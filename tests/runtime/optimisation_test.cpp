// What is left out or reordered in a game's program must not show. The random machines test that in bulk; these are
// the edges that they seldom reach.
#include "runtime/vm/private_access.h"
#include "stateyard/stateyard.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::ElementsAre;

struct GameProgram {
    explicit GameProgram(std::string_view members) : host(load(machineText(members)).program) {
        host.onFault([this](Instance&, const Fault& fault) { faults.push_back(fault.kind); });
    }

    VariableId id(std::string_view name) const { return host.program().findVariable(name).value(); }
    double get(std::string_view name) const { return instance.get(id(name)).asFloat(); }

    Host host;
    Instance instance{host};
    std::vector<FaultKind> faults;
};

std::string withUpdate(std::string_view code) {
    return R"("variables": [{"name": "x", "type": "float"}, {"name": "n", "type": "int"},
        {"name": "small", "type": "int", "min": 0, "max": 3}, {"name": "part", "type": "float", "min": 0, "max": 1}],
        "states": [{"name": "A", "update": ")" +
           std::string(code) + R"("}])";
}

TEST(Optimisation, ChecksThatCannotFailAreLeftOut) {
    for (const char* code : {"x -= 1.5 * dt", "small = (small + 1) % 4", "n = small * 1000", "x = 1 / (part + 1)",
                             "part = min(part + dt, 1)", "n = floor(part * 100)"})
        EXPECT_EQ(vm::tablesOf(GameProgram(withUpdate(code)).host.program()).code.faults.size(),
                  vm::tablesOf(GameProgram(withUpdate("")).host.program()).code.faults.size())
            << code;
}

TEST(Optimisation, ChecksThatCanOnlyJustFailStay) {
    for (const auto& [code, kind] : {std::pair("x += 1e283 * dt", FaultKind::Overflow),
                                     {"n = small * 715827883", FaultKind::Overflow},
                                     {"n = -n", FaultKind::Overflow},
                                     {"small = (small + 1) % 5", FaultKind::OutOfRange},
                                     {"small = (n + 1) % 4", FaultKind::OutOfRange},
                                     {"x = 1 / (part - 1)", FaultKind::DivisionByZero},
                                     {"x = 1e308 / (1.5 - part)", FaultKind::Overflow}}) {
        GameProgram game(withUpdate(code));
        game.instance.start();
        game.instance.set(game.id("x"), std::numeric_limits<double>::max());
        game.instance.set(game.id("n"), std::numeric_limits<std::int32_t>::min());
        game.instance.set(game.id("small"), 3);
        game.instance.set(game.id("part"), 1);
        game.instance.update(std::chrono::nanoseconds::max());
        EXPECT_THAT(game.faults, ElementsAre(kind)) << code;
    }
}

std::string twoRegions(std::string_view guardOfFirst, std::string_view updateOfSecond) {
    return R"("kind": "parallel", "variables": [{"name": "x", "type": "float"}, {"name": "y", "type": "float"}],
        "functions": [{"name": "ask", "returns": "bool"}], "states": [
        {"name": "First", "states": [{"name": "A", "transitions": [{"if": ")" +
           std::string(guardOfFirst) + R"(", "to": "B"}]}, {"name": "B"}]},
        {"name": "Second", "update": ")" +
           std::string(updateOfSecond) + R"("}])";
}

TEST(Optimisation, AGuardSeesWhatALaterRegionsUpdateCodeWrote) {
    GameProgram game(twoRegions("x > 0", "x += dt"));
    game.host.bind("ask", [] { return false; });
    game.instance.start();
    game.instance.update(1.0);
    EXPECT_EQ(activePaths(game.instance), "First/B Second");
}

TEST(Optimisation, AGuardSeesWhatTheGameWroteFromALaterRegionsUpdate) {
    for (const char* code : {"ask()", "y = 1 / y", "log(y)", "y += dt"}) {
        GameProgram game(twoRegions("x > 0", code));
        const auto write = [&](Instance& instance) { return instance.set(game.id("x"), 1); };
        game.host.bind("ask", write);
        game.host.onFault([&](Instance& instance, const Fault&) { write(instance); });
        game.host.onLog([&](Instance& instance, std::string_view) { write(instance); });
        if (code == std::string_view("y += dt"))
            game.host.onUpdate("Second", [&](Instance& instance, double) { write(instance); });
        game.instance.start();
        game.instance.update(1.0);
        EXPECT_EQ(activePaths(game.instance), "First/B Second") << code;
    }
}

TEST(Optimisation, AGuardCallsTheGameOnlyAfterAllUpdateCode) {
    GameProgram game(twoRegions("ask()", "y += dt"));
    std::vector<double> seen;
    game.host.bind("ask", [&] { return seen.push_back(game.get("y")), false; });
    game.instance.start();
    game.instance.update(1.0);
    EXPECT_THAT(seen, ElementsAre(0, 1));
}

TEST(Optimisation, ATimerOfAQueuedUpdateFindsDtAtZero) {
    GameProgram game(
        R"x("variables": [{"name": "seen", "type": "float", "initial": 7}], "functions": [{"name": "again"}],
        "states": [{"name": "A", "update": "again()", "transitions": [{"after": "1s", "do": "seen = dt", "to": "B"}]},
                   {"name": "B"}])x");
    game.host.bind("again", [](Instance& instance) { instance.update(1.0); });
    game.instance.start();
    game.instance.update(0.25);
    EXPECT_EQ(game.get("seen"), 0);
}

constexpr std::string_view talker = R"x(
    "variables": [{"name": "last", "type": "string"}, {"name": "sum", "type": "int"}],
    "events": [{"name": "add", "fields": [{"name": "amount", "type": "int"}]}],
    "states": [{"name": "A", "entry": "send('add', {amount: 7}, 1s)",
                "transitions": [{"on": "add", "do": "sum += event.amount; last = eventName"}]}])x";

TEST(Optimisation, DelayedEventsTakeNoRoomForANameOfTheGames) {
    GameProgram game(talker);
    // 16 entries of 6 words, and a few strings.
    EXPECT_LT(game.instance.snapshotSize(), 640U);
    EXPECT_EQ(game.instance.snapshotSize(), vm::wordsOf(game.instance).size_bytes() + 8);
    game.instance.start();
    game.instance.send("other.name");
    ASSERT_TRUE(game.instance.restore(game.instance.save()));
    game.instance.update(1.0);
    EXPECT_EQ(game.get("sum"), 7);
    EXPECT_EQ(game.instance.get(game.id("last")).asText(), "add");
}

} // namespace
} // namespace stateyard::test
