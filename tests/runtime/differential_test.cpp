#include "core/format/machine_file.h"
#include "tests/runtime/reference/duel.h"
#include "tests/runtime/reference/random_machine.h"

#include <gtest/gtest.h>

namespace stateyard::reference {
namespace {

std::vector<std::string> featuresToExercise() {
    std::vector<std::string> features{
        // clang-format off
        "eventless", "targetless", "internal", "root transition", "several targets", "initial list", "choice",
        "several transitions at once", "conflict won by the first", "conflict won by the inner",
        "between the machine's regions", "history remembered", "history default", "history without default",
        "deep history remembered", "deep history default", "deep history without default", "to history from inside",
        "to history from outside", "the one exception", "done event", "parallel state done", "machine finished",
        "parallel machine finished", "any event", "dotted event", "event list", "after", "every", "due together",
        "delayed event", "cancelled event", "update code", "field read", "clamped write", "raise()", "send()", "In()",
        "random()", "randomInt()", "min()", "max()", "abs()", "clamp()", "floor()", "round()", "pow()", "poke()",
        "note()", "sense()", "roll()", "measure()", "feel()", "nickname()", "saved and restored",
        // clang-format on
    };
    for (const FaultKind kind :
         {FaultKind::Overflow, FaultKind::DivisionByZero, FaultKind::NoRealPower, FaultKind::EmptyRandomRange,
          FaultKind::OutOfRange, FaultKind::PeriodNotPositive, FaultKind::MissingField, FaultKind::RaisedQueueFull,
          FaultKind::SentQueueFull, FaultKind::TooManyDelayedEvents})
        features.push_back(faultFeature(kind));
    return features;
}

TEST(Differential, TheRuntimeAgreesWithTheReferenceOnRandomMachines) {
    constexpr std::uint32_t machines = 3000;
    Coverage coverage;
    for (std::uint32_t seed = 0; seed < machines; ++seed) {
        const Machine machine = randomMachine(seed);
        const std::string difference = findDifference(machine, seed, 40, coverage);
        ASSERT_TRUE(difference.empty()) << "seed " << seed << "\n" << format::writeMachine(machine) << difference;
    }
    for (const std::string& feature : featuresToExercise())
        EXPECT_GE(coverage[feature], 10) << feature;
    EXPECT_GE(coverage["inputs"], 30 * machines);
    for (const auto& [feature, count] : coverage)
        RecordProperty(feature, std::to_string(count));
}

TEST(Differential, TheRuntimeAgreesWithTheReferenceOnCollectionsLoopsFunctionsAndWeights) {
    Coverage coverage;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        const Machine machine = randomFullMachine(seed);
        const std::string difference = findDifference(machine, seed, 40, coverage);
        ASSERT_TRUE(difference.empty()) << "seed " << seed << "\n" << format::writeMachine(machine) << difference;
    }
    for (const char* feature : {".has()",
                                ".add()",
                                ".delete()",
                                ".clear()",
                                ".push()",
                                ".pop()",
                                ".shift()",
                                ".includes()",
                                ".indexOf()",
                                ".join()",
                                "collections compared",
                                "counted loop",
                                "for of",
                                "break",
                                "continue",
                                "return from a loop",
                                "sumOf()",
                                "blend()",
                                "isKeen()",
                                "title()",
                                "spend()",
                                "perform()",
                                "sqrt()",
                                "ceil()",
                                "sign()",
                                "lerp()",
                                "weighted choice",
                                "weighted timer",
                                "one draw for several regions"})
        EXPECT_GE(coverage[feature], 10) << feature;
    for (const FaultKind kind : {FaultKind::BadIndex, FaultKind::ListFull, FaultKind::ListEmpty,
                                 FaultKind::NegativeWeight, FaultKind::StringTooLong})
        EXPECT_GE(coverage[faultFeature(kind)], 10) << faultFeature(kind);
}

TEST(Differential, TheRuntimeAgreesWithTheReferenceOnWideAndLargeStates) {
    Coverage coverage;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        const Machine machine = padded(randomMachine(seed));
        const std::string difference = findDifference(machine, seed, 30, coverage);
        ASSERT_TRUE(difference.empty()) << "seed " << seed << "\n" << format::writeMachine(machine) << difference;
    }
    for (const char* feature : {"several targets", "deep history remembered", "to history from inside"})
        EXPECT_GE(coverage[feature], 5) << feature;
}

TEST(Differential, TheRuntimeAgreesWithTheReferenceWithHistoryAtEachOfAHundredLevels) {
    Machine machine = randomMachine(0);
    StateHandle level = machine.addState(rootState, {.name = "Deep"});
    machine.states[rootState].initial = {level};
    machine.states[rootState].kind = StateKind::Plain;
    const StateHandle top = level;
    const StateHandle outside = machine.addState(rootState, {.name = "Outside"});
    while (machine.depth(level) < maxStateDepth) {
        const StateHandle parent = std::exchange(level, machine.addState(level, {.name = "Down", .entry = "count++"}));
        const StateHandle beside = machine.addState(parent, {.name = "Beside"});
        const StateHandle history = machine.addState(parent, {.name = "Last", .kind = StateKind::DeepHistory});
        machine.states[parent].kind = machine.depth(parent) % 10 == 5 ? StateKind::Parallel : StateKind::Plain;
        machine.addTransition(beside, {.trigger = OnEvents{{"a"}}, .targets = {history}});
        if (parent == top)
            machine.addTransition(outside, {.trigger = OnEvents{{"a"}}, .targets = {history}});
    }
    machine.addTransition(top, {.trigger = OnEvents{{"b"}}, .targets = {outside}});
    Coverage coverage;
    EXPECT_EQ(findDifference(machine, 1, 40, coverage), "");
    EXPECT_GT(coverage["deep history remembered"], 0);
}

TEST(Differential, SavingARandomMachineAgainChangesNoByte) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        const std::string saved = format::writeMachine(seed < 200 ? randomMachine(seed) : randomFullMachine(seed));
        const auto opened = format::readMachine(saved);
        ASSERT_TRUE(opened) << "seed " << seed;
        ASSERT_EQ(format::writeMachine(*opened), saved) << "seed " << seed;
    }
}

} // namespace
} // namespace stateyard::reference
