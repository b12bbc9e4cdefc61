#include "runtime/vm/private_access.h"
#include "stateyard/stateyard.h"
#include "tests/runtime/allocations.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"
#include "tests/support/workloads.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

constexpr const char* toggleMachine = R"~("states": [
    {"name": "Off", "transitions": [{"on": "e", "to": "On"}]}, {"name": "On", "transitions": [{"on": "e", "to": "Off"}]}])~";

constexpr const char* busyMachine = R"~("enums": {"Key": ["brass", "iron"]},
    "variables": [{"name": "n", "type": "int"}, {"name": "x", "type": "float", "max": 3, "clamp": true},
                  {"name": "text", "type": "string"}, {"name": "key", "type": "Key"}],
    "events": [{"name": "say", "fields": [{"name": "words", "type": "string"}]}],
    "functions": [{"name": "echo", "parameters": [{"name": "words", "type": "string"}], "returns": "string"}],
    "states": [
        {"name": "Out", "transitions": [{"after": "1s", "to": "Last"}]},
        {"name": "P", "kind": "parallel", "update": "x += dt * random()",
         "transitions": [{"on": "done.state.Job", "do": "n++; log(1 / 0)", "to": "Out"}], "states": [
            {"name": "Last", "kind": "deepHistory"},
            {"name": "Talk", "transitions": [
                {"on": "say", "if": "In('Work')", "do": "text = echo(event.words); log(eventName + text, x, key)"},
                {"every": "300ms", "do": "send('say', {words: text}, 1s, 'id'); cancel('other'); raise('roll')"}]},
            {"name": "Job", "states": [
                {"name": "Work", "transitions": [{"on": "roll", "to": "Luck"}]},
                {"name": "Luck", "kind": "choice", "transitions": [{"if": "randomInt(0, 9) == 0", "to": "End"}, {"to": "Work"}]},
                {"name": "End", "kind": "final"}]}],
         "exit": "key = 'iron'"}],
    "transitions": [{"on": "reset", "to": "Work"}])~";

struct Activity {
    std::size_t allocations = 0;
    int faults = 0;
    int lines = 0;
    int entries = 0;
};

Activity playBusily(const std::shared_ptr<const Program>& program) {
    Activity activity;
    Tracer tracer;
    Host host(program);
    host.setTracer(&tracer);
    host.bind("echo", [](Instance& self, std::string_view words) {
        self.send("an.event.with.a.name.too.long.for.a.small.string");
        return words;
    });
    host.onFault([&](Instance&, const Fault&) { ++activity.faults; });
    host.onLog([&](Instance&, std::string_view) { ++activity.lines; });
    host.onEnter("Work", [&](Instance&) { ++activity.entries; });
    Instance instance(host);
    const VariableId text = *program->findVariable("text");

    const std::size_t before = allocationsSoFar();
    instance.start();
    for (int round = 0; round < 100; ++round) {
        instance.send("reset");
        instance.send("say.loudly", {"words enough to need the heap in a std::string"});
        instance.set(text, "more words than would fit in a small string");
        instance.update(2.5);
    }
    activity.allocations = allocationsSoFar() - before;
    return activity;
}

} // namespace

TEST(Instances, CallsSayWhetherATransitionWasTaken) {
    Rig rig(toggleMachine);
    EXPECT_EQ(rig.active(), "");
    EXPECT_FALSE(rig.instance.isActive(*rig.host.program().findState("Off")));
    EXPECT_EQ(rig.instance.start(), Outcome::Taken);
    EXPECT_EQ(rig.instance.send(*rig.host.program().findEvent("e")), Outcome::Taken);
    EXPECT_EQ(rig.instance.start(), Outcome::Ignored);
    EXPECT_EQ(rig.instance.send("other"), Outcome::Ignored);
    EXPECT_EQ(rig.instance.update(1.0), Outcome::Ignored);
    EXPECT_EQ(rig.active(), "On");
}

TEST(Instances, ACopyGoesItsOwnWayAndAMoveCarriesOn) {
    // The second machine is too large for the memory inside an Instance.
    for (const std::string variables : {"", R"("variables": [{"name": "text", "type": "string"}],)"}) {
        const Host host(programOf(variables + toggleMachine));
        int owner = 0;
        Instance original(host, &owner);
        original.start();
        Instance copy(original);
        copy.send("e");
        EXPECT_EQ(activePaths(original) + " " + activePaths(copy), "Off On");

        Instance moved(std::move(copy));
        copy = original;
        original = std::move(moved);
        EXPECT_EQ(activePaths(original) + " " + activePaths(copy), "On Off");
        EXPECT_EQ(original.owner(), &owner);

        std::vector<Instance> crowd;
        for (int member = 0; member < 20; ++member)
            crowd.emplace_back(original).send(member % 2 == 0 ? "e" : "other");
        crowd.erase(crowd.begin());
        EXPECT_EQ(activePaths(crowd[0]) + " " + activePaths(crowd[1]), "On Off");
    }
}

TEST(Instances, AssigningOneOfAnotherMachineReplacesEverything) {
    const Host small(programOf(toggleMachine));
    const Host large(programOf(R"("variables": [{"name": "s", "type": "string"}], "states": [{"name": "Large"}])"));
    Instance instance(small);
    Instance other(large);
    other.start();
    instance = other;
    EXPECT_EQ(activePaths(instance), "Large");
    instance = Instance(small);
    instance.start();
    EXPECT_EQ(activePaths(instance), "Off");
}

TEST(Instances, ACopyHasTheSameTimersHistoryAndLuck) {
    Rig rig(busyMachine);
    rig.host.bind("echo", [](std::string_view words) { return words; });
    rig.update(2);
    Instance copy(rig.instance);
    const std::string expected = rig.update(20);
    copy.update(20.0);
    EXPECT_GT(expected.size(), 100U);
    EXPECT_EQ(rig.takeRecord(), expected);
    EXPECT_TRUE(std::ranges::equal(vm::wordsOf(copy), vm::wordsOf(rig.instance)));
}

TEST(Instances, ASmallMachineTakesTwoWordsAndNoAllocation) {
    const Host host(programOf(toggleMachine));
    const std::size_t before = allocationsSoFar();
    const Instance instance(host);
    EXPECT_EQ(allocationsSoFar(), before);
    EXPECT_EQ(vm::wordsOf(instance).size(), 2U);
}

TEST(Instances, OneOfTheNestedWorkloadTakes64BytesInAll) {
    const Host host(loadFile(machinePath(nestedWorkload)).program);
    const std::size_t before = allocationsSoFar();
    const Instance instance(host);
    EXPECT_EQ(allocationsSoFar(), before);
    EXPECT_LE(sizeof instance, 64U);
}

TEST(Instances, ACrowdGetsEventsInTurnAndASingleOneGoesToAll) {
    const Host host(loadFile(machinePath(flatWorkload)).program);
    const auto event = [&](const char* name) { return host.program().nearestEvent(name); };
    Tracer tracer;
    Host traced(loadFile(machinePath(flatWorkload)).program);
    traced.setTracer(&tracer);
    std::vector crowd(5, Instance(host));
    crowd[2] = Instance(traced);
    std::ranges::for_each(crowd, &Instance::start);
    const auto leaves = [&] {
        std::string names;
        for (const Instance& instance : crowd)
            names += host.program().name(instance.activeLeaves().at(0)) + " ";
        return names;
    };
    Instance::sendEach(crowd, std::array{event("c")});
    Instance::sendEach(crowd, {});
    EXPECT_EQ(leaves(), "GotC GotC GotC GotC GotC ");
    Instance::sendEach(crowd, std::array{event("nine"), event("other")});
    EXPECT_EQ(leaves(), "Got9 Idle Got9 Idle Got9 ");
    Instance::sendEach(std::span(crowd).first(1), std::array{event("four"), event("c")});
    EXPECT_EQ(leaves(), "Open Idle Got9 Idle Got9 ");
}

TEST(Instances, RunningNeverAllocates) {
    for (const bool large : {false, true}) {
        const std::size_t before = allocationsSoFar();
        const std::string capacities = large ? R"("sent": 4000)" : R"("raised": 8, "sent": 8)";
        const auto program = programOf(R"("capacities": {)" + capacities + "}," + busyMachine);
        ASSERT_GT(allocationsSoFar(), before);
        ASSERT_EQ(vm::tablesOf(*program).scratch.words > vm::stackScratchWords, large);
        const Activity activity = playBusily(program);
        EXPECT_EQ(activity.allocations, 0U);
        EXPECT_GT(std::min({activity.faults, activity.lines, activity.entries}), 10);
    }
}

TEST(Programs, AStateIsFoundByItsPathOrAnEndOfItThatNoOtherHas) {
    const auto program = programOf(R"("states": [{"name": "A", "states": [{"name": "X"}, {"name": "Y"}, {"name": "B"}]},
                                                 {"name": "B", "states": [{"name": "X"}]}])");
    for (const auto& [reference, path] : {std::pair("Y", "A/Y"), {"B/X", "B/X"}, {"B", "B"}, {"/A/B", "A/B"}})
        EXPECT_EQ(program->path(program->findState(reference).value()), path);
    for (const char* reference : {"X", "/Y", "Z", "", "/", "A/"})
        EXPECT_FALSE(program->findState(reference)) << reference;
}

// The first outputs of the PCG reference code's demonstration, which seeds with 42 and 54.
TEST(Chance, TheGeneratorIsPcg32) {
    Rig rig(R"~("states": [{"name": "A", "transitions": [{"on": "draw", "do": "log(random() * 4294967296.0)"},
        {"on": "die", "do": "log(randomInt(1, 6))"}, {"on": "any", "do": "log(randomInt(-2147483648, 2147483647))"}]}])~");
    rig.instance.seed(42);
    for (const std::uint32_t draw : {0xa15c02b7U, 0x7b47f409U, 0xba1d3330U, 0x83d2f293U, 0xbfa4784bU, 0xcbed606eU})
        EXPECT_EQ(rig.send("draw"), std::to_string(draw));
    rig.instance.seed(42);
    EXPECT_EQ(rig.send("die"), std::to_string(1 + 0xa15c02b7U % 6));
    EXPECT_EQ(rig.send("any"), std::to_string(0x7b47f409LL - 0x80000000LL));
}

TEST(Chance, TheSeedIsZeroUntilItIsSet) {
    constexpr const char* machine = R"~("states": [{"name": "A", "entry": "log(random())"}])~";
    Rig zero(machine);
    Rig one(machine);
    zero.instance.seed(0);
    one.instance.seed(1);
    const std::string unseeded = Rig(machine).start();
    EXPECT_EQ(zero.start(), unseeded);
    EXPECT_NE(one.start(), unseeded);
}

TEST(Value, TakesWholeNumbersOfAnyWidthButNoPointer) {
    EXPECT_EQ(Value(std::size_t{3}), Value(3));
    EXPECT_EQ(Value(std::int64_t{1} << 40U), Value(0x1p40));
    static_assert(!std::is_constructible_v<Value, int*>);
}

} // namespace stateyard::test
