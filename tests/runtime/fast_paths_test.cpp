// A traced instance always goes the long way, so its twin without a tracer must keep the same words.
#include "core/format/machine_file.h"
#include "runtime/vm/private_access.h"
#include "stateyard/stateyard.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

// A random machine's states and transitions, with code that only counts.
class CountingMachine {
public:
    explicit CountingMachine(std::uint32_t seed) : machine(reference::randomMachine(seed)), dice_(seed) {
        declare();
        const bool keepsTimers = dice_.percent(30);
        const bool keepsEventless = dice_.percent(50);
        for (const StateHandle handle : machine.subtree()) {
            State& state = machine.states[handle];
            for (std::string* code : {&state.entry, &state.initialAction, &state.exit, &state.update})
                *code = code->empty() || dice_.percent(code == &state.update ? 80 : 40) ? "" : statements();
        }
        for (const TransitionHandle handle : machine.allTransitions())
            rewrite(machine.transitions[handle], keepsTimers, keepsEventless);
    }

    Machine machine;

private:
    void declare() {
        machine.declarations.events.clear();
        machine.declarations.functions.clear();
        machine.declarations.variables = machineOf(R"("states": [], "variables": [
            {"name": "fuel", "type": "int"}, {"name": "count", "type": "int"},
            {"name": "level", "type": "int", "min": 0, "max": 3}, {"name": "flag", "type": "bool"},
            {"name": "gap", "type": "string"}, {"name": "hp", "type": "int", "min": 1, "max": 5, "clamp": true},
            {"name": "score", "type": "int"}])")
                                             .declarations.variables;
        // The string puts the last two beyond the first patch's reach.
        if (dice_.percent(50))
            std::erase_if(machine.declarations.variables,
                          [](const Variable& variable) { return variable.name == "gap"; });
    }

    void rewrite(Transition& transition, bool keepsTimers, bool keepsEventless) {
        if (auto* timer = std::get_if<Timer>(&transition.trigger))
            timer->seconds = dice_.word({"100ms", "250ms", "1s"});
        const bool isEventless =
            std::holds_alternative<Eventless>(transition.trigger) && !machine[transition.source].isHistory();
        if (isEventless ? !keepsEventless : !keepsTimers && std::holds_alternative<Timer>(transition.trigger)) {
            transition.trigger = OnEvents{{"c"}};
            if (machine[transition.source].kind == StateKind::Choice)
                machine.states[transition.source].kind = StateKind::Plain;
        }
        transition.action = dice_.percent(40) ? "" : statements();
        transition.guard = transition.guard.empty() ? "" : condition();
        if (isEventless && keepsEventless) {
            transition.guard.insert(0, transition.guard.empty() ? "fuel > 0" : "fuel > 0 && ");
            transition.action.insert(0, "fuel--; ");
        }
    }

    std::string counter() { return dice_.word({"count", "count", "level", "hp", "score"}); }
    std::string number() { return std::to_string(dice_.between(1, 3)); }

    std::string condition() {
        switch (dice_.below(8)) {
        case 0: return dice_.word({"flag", "!flag"});
        case 1: return "In('/" + machine.path(machine.childToward(rootState, somewhere())) + "')";
        case 2: return "(" + condition() + dice_.word({" && ", " || "}) + condition() + ")";
        default:
            return counter() + dice_.word({"", "", " + 1", " - 2"}) +
                   dice_.word({" < ", " <= ", " == ", " != ", " >= ", " > "}) + number();
        }
    }

    StateHandle somewhere() {
        std::vector<StateHandle> states = machine.subtree();
        std::erase_if(states, [this](StateHandle state) { return state == rootState || machine[state].isHistory(); });
        return dice_.oneOf(states);
    }

    std::string statements() {
        switch (dice_.below(10)) {
        case 0: return "flag = " + dice_.word({"true", "false", "!flag"});
        case 1: return "if (" + condition() + ") { " + statements() + " } else { " + statements() + " }";
        case 2:
        case 3: return statements() + "; " + statements();
        default: return counter() + dice_.word({" += ", " -= ", " += ", " -= ", " = "}) + number();
        }
    }

    reference::Dice dice_;
};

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
        const std::string file = format::writeMachine(CountingMachine(seed).machine);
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
