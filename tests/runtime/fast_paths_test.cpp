// A traced instance always goes the long way, so its twin without a tracer must keep the same words.
#include "core/format/machine_file.h"
#include "runtime/vm/private_access.h"
#include "stateyard/stateyard.h"
#include "tests/runtime/reference/counting_machine.h"
#include "tests/runtime/reference/dice.h"
#include "tests/support/machine_text.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

struct Twin {
    Twin(const Loaded& loaded, const std::string& watched, bool isTraced) : host(loaded.program), instance(host) {
        host.setTracer(isTraced ? &tracer : nullptr);
        host.onFault([this](Instance&, const Fault& fault) {
            ++faults;
            hasLooped = hasLooped || fault.kind == FaultKind::EndlessLoop;
        });
        if (watched == "states")
            host.onEnter(loaded.program->path(StateId{1}).insert(0, "/"), [this](Instance&) { ++calls; });
        if (watched == "updates")
            host.onUpdate(loaded.program->path(StateId{1}).insert(0, "/"), [this](Instance&, double) { ++calls; });
    }

    auto status() const {
        return std::tuple(std::vector(vm::wordsOf(instance).begin(), vm::wordsOf(instance).end()), faults, calls);
    }

    Tracer tracer;
    Host host;
    Instance instance;
    int faults = 0;
    int calls = 0;
    bool hasLooped = false;
};

using FastPathTally = std::map<std::string, int>;

void tallyFastPath(const Instance& instance, EventId event, FastPathTally& tally) {
    const vm::FastPaths& fastPaths = vm::tablesOf(instance.program()).fastPaths;
    std::vector<vm::Word> words(vm::wordsOf(instance).begin(), vm::wordsOf(instance).end());
    words.resize(words.size() + vm::windowWords);
    const vm::FastPath& fastPath = fastPaths.follow(event, words.data());
    if (!fastPath.takesTransition)
        return;
    ++tally[fastPath.take(words.data()) ? "taken" : "overflow"];
    tally["several patches"] += fastPath.next[0] != nullptr ? 1 : 0;
    tally["in a region"] += instance.activeLeaves().size() > 1 ? 1 : 0;
}

std::function<Outcome(Instance&)> randomInput(reference::Dice& dice, const Instance& instance, FastPathTally& tally) {
    constexpr int most = std::numeric_limits<int>::max();
    if (dice.percent(20)) {
        const VariableId variable = *instance.program().findVariable(dice.word({"fuel", "count", "score"}));
        const int value = indexOf(variable) == 0 ? dice.between(0, 3) : dice.oneOf<int>({0, 2, most - 1, -most});
        return [=](Instance& twin) { return twin.set(variable, value) ? Outcome::Ignored : Outcome::Faulted; };
    }
    if (dice.percent(25))
        return [dt = std::chrono::milliseconds(50 * dice.below(4))](Instance& twin) { return twin.update(dt); };
    const EventId event = instance.program().nearestEvent(dice.word({"a", "a", "b", "c", "a.x", "hit", "pick", "z"}));
    tallyFastPath(instance, event, tally);
    return [event](Instance& twin) { return twin.send(event); };
}

TEST(FastPaths, LeaveAnInstanceAsTheLongWayDoes) {
    FastPathTally tally;
    for (std::uint32_t seed = 0; seed < 1500; ++seed) {
        const std::string file = format::writeMachine(reference::countingMachine(seed));
        const Loaded loaded = load(file);
        ASSERT_TRUE(loaded) << loaded.messages.front() << file;
        reference::Dice dice(seed);
        const bool canWatch = !vm::tablesOf(*loaded.program).states[1].isHistory();
        const std::string watched = canWatch ? dice.word({"", "", "states", "updates"}) : "";
        Twin quick(loaded, watched, false);
        Twin slow(loaded, watched, true);
        for (int step = 0; step < 150 && !slow.hasLooped; ++step) {
            std::function<Outcome(Instance&)> input = &Instance::start;
            if (step != 2)
                input = randomInput(dice, quick.instance, tally);
            ASSERT_EQ(input(quick.instance), input(slow.instance)) << "seed " << seed << ", step " << step << file;
            ASSERT_EQ(quick.status(), slow.status()) << "seed " << seed << ", step " << step << file;
        }
    }
    for (const char* kind : {"taken", "overflow", "several patches", "in a region"}) {
        EXPECT_GE(tally[kind], 100) << kind;
        RecordProperty(kind, tally[kind]);
    }
}

TEST(FastPaths, AnEventSentFromACallbackStillWaitsItsTurn) {
    const Loaded loaded = load(machineText(R"x("functions": [{"name": "ring"}], "states": [
        {"name": "A", "transitions": [{"on": "go", "do": "ring()", "to": "B"}, {"on": "bell", "to": "Early"}]},
        {"name": "B", "transitions": [{"on": "bell", "to": "Late"}]}, {"name": "Early"}, {"name": "Late"}])x"));
    Host host(loaded.program);
    host.bind("ring", [](Instance& instance) { EXPECT_EQ(instance.send("bell"), Outcome::Queued); });
    Instance instance(host);
    instance.start();
    instance.send("go");
    EXPECT_TRUE(instance.isActive(*loaded.program->findState("Late")));
}

} // namespace
} // namespace stateyard::test
