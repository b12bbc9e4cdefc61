// The reference interpreter, the runtime and generated code in each language give the same traces. All but the first
// give the same saves, and stepping allocates nothing in C++ and C#.
#include "core/format/machine_file.h"
#include "tests/generated/workshop.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

// Gives how often the reference met each feature.
std::map<std::string, long> addRandomMachines(Workshop& workshop, std::uint32_t first, std::uint32_t count) {
    std::map<std::string, long> coverage;
    for (std::uint32_t seed = first; seed < first + count; ++seed) {
        Machine machine = reference::randomMachine(seed);
        if (seed % 50 == 49)
            machine = reference::padded(machine);
        machine.states[rootState].name += std::to_string(seed);
        const Script script = scriptFor(machine, reference::randomMachine(seed + 1), seed, 60, 60);
        workshop.add(machine, script);
        for (const auto& [feature, times] : script.coverage)
            coverage[feature] += times;
    }
    return coverage;
}

// So that agreement is not for want of trying.
void expectSeen(const Workshop& workshop, const std::vector<std::string>& texts) {
    for (const std::string& text : texts)
        EXPECT_NE(workshop.expected.find(text), std::string::npos) << text;
}

} // namespace

// The machines of a batch share one compilation. For other machines than the usual, set STATEYARD_FIRST_SEED.
class GeneratedBatch : public testing::TestWithParam<int> {
protected:
    static constexpr int machines = 50;
};

TEST_P(GeneratedBatch, AgreesWithTheReferenceAndTheRuntimeOnRandomMachines) {
    const char* first = std::getenv("STATEYARD_FIRST_SEED");
    Workshop workshop;
    auto coverage =
        addRandomMachines(workshop, (first == nullptr ? 0 : std::stoi(first)) + GetParam() * machines, machines);
    workshop.expectSameInCpp("g++");
    workshop.expectSameInAllButCpp();
    if (first != nullptr)
        return;
    EXPECT_GE(coverage["inputs"], 30 * machines);
    for (const char* feature : {"after", "every", "delayed event", "history remembered", "deep history remembered",
                                "done event", "several transitions at once", "saved and restored", "fault of kind 5"})
        EXPECT_GT(coverage[feature], 0) << feature;
    expectSeen(workshop, {"its checksum is wrong", "do not follow the format", "starts afresh", "any more, and is",
                          "its state is not active", "gave 2", "fault 4 at", "fault 5 at"});
}

INSTANTIATE_TEST_SUITE_P(FiveHundredMachines, GeneratedBatch, testing::Range(0, 10));

class FullLanguageBatch : public testing::TestWithParam<std::uint32_t> {};

TEST_P(FullLanguageBatch, AgreesWithTheReferenceAndTheRuntimeOnRandomMachines) {
    constexpr std::uint32_t machines = 30;
    const char* given = std::getenv("STATEYARD_FIRST_SEED");
    const std::uint32_t first = (given == nullptr ? 0 : std::stoi(given)) + GetParam() * machines;
    Workshop workshop(GetParam() == 0);
    for (std::uint32_t seed = first; seed < first + machines; ++seed) {
        Machine machine = reference::randomFullMachine(seed);
        machine.states[rootState].name += std::to_string(seed);
        workshop.add(machine, scriptFor(machine, reference::randomFullMachine(seed + 1), seed, 60, 60), seed % 2 == 1);
    }
    workshop.expectSameInCpp("g++");
    workshop.expectSameInAllButCpp();
    if (given == nullptr)
        expectSeen(workshop, {"fault 13 at", "fault 14 at", "fault 15 at", "fault 135 at", "glum"});
}

INSTANTIATE_TEST_SUITE_P(NinetyMachines, FullLanguageBatch, testing::Range(0U, 3U));

TEST(GeneratedCode, GivesTheSameBitsInMathematicsWhenOptimised) {
    const Machine machine = machineOf(R"~("variables": [{"name": "results", "type": "float[]", "capacity": 6}],
        "events": [{"name": "try", "fields": [{"name": "x", "type": "float"}, {"name": "y", "type": "float"}]}],
        "states": [{"name": "A", "transitions": [{"on": "try", "do":
            "results = [sin(event.x), cos(event.x), atan2(event.y, event.x)]; results.push(hypot(event.x, event.y)); results.push(hypot(event.x, event.y, 2)); results.push(sqrt(event.y))"}]}])~");
    Workshop workshop;
    workshop.add(machine, scriptFor(machine, reference::randomMachine(0), 1, 8000));
    const Machine full = reference::randomFullMachine(1001);
    workshop.add(full, scriptFor(full, machine, 2, 200), true);
    workshop.expectSameInCpp("g++ -O2");
    workshop.expectSameInAllButCpp();
}

TEST(GeneratedCode, AgreesWithTheRuntimeOnTheSamples) {
    std::vector<std::filesystem::path> paths;
    for (const char* folder : {STATEYARD_SOURCE_DIR "/samples", STATEYARD_SOURCE_DIR "/tests/workloads"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().string().ends_with(".machine.json"))
                paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    ASSERT_GE(paths.size(), 12);
    Workshop workshop(true);
    for (std::uint32_t position = 0; position < paths.size(); ++position) {
        Machine machine = *format::readMachineFile(paths[position]);
        machine.states[rootState].name += std::to_string(position);
        workshop.add(machine, scriptFor(machine, reference::randomMachine(position), position, 300));
    }
    workshop.expectSameInCpp("g++");
    workshop.expectSameInAllButCpp();
}

// Some warnings come only from the optimiser, which is too slow to run on many machines.
TEST(GeneratedCode, AgreesWithTheRuntimeAtTheEdgesAndWhenOptimised) {
    const Machine machine = *format::readMachineFile(STATEYARD_SOURCE_DIR "/tests/generated/edges.machine.json");
    Workshop workshop;
    workshop.add(machine, scriptFor(machine, reference::randomMachine(0), 1, 2000));
    const Machine regions = machineOf(R"("kind": "parallel", "states": [
        {"name": "Left", "states": [{"name": "Busy", "transitions": [{"on": "a", "to": "Done"}]}, {"name": "Done", "kind": "final"}]},
        {"name": "Right", "states": [{"name": "Busy", "transitions": [{"on": "done.state.Left", "to": "Done"}]}, {"name": "Done", "kind": "final"}]}])");
    workshop.add(regions, scriptFor(regions, machine, 2, 100));
    // It has room for a single timer.
    const Machine sentry = *format::readMachineFile(STATEYARD_SOURCE_DIR "/samples/embed/npc.machine.json");
    workshop.add(sentry, scriptFor(sentry, machine, 3, 100));
    addRandomMachines(workshop, 100, 1);
    workshop.expectSameInCpp("g++ -O2");
    workshop.expectSameInAllButCpp();
    expectSeen(workshop, {"finished 1", "has no room for it", "no longer knows it", "'lostField' of delayed event",
                          "'far.off' cannot be"});
    for (const int kind : {1, 2, 3, 6, 7, 8, 9, 11, 12, 128, 130, 131})
        expectSeen(workshop, {"fault " + std::to_string(kind) + " at"});
}

TEST(GeneratedCode, AgreesWithTheRuntimeOnParallelStatesInsideEachOther) {
    const Machine machine = machineOf(R"~("id": "Older name", "states": [{"name": "Quest", "kind": "parallel",
        "transitions": [{"on": "done.state.Quest", "do": "log('won')", "to": "Quest"}], "states": [
        {"name": "A", "states": [{"name": "On", "transitions": [{"on": "a", "to": "Over"}]}, {"name": "Over", "kind": "final"}]},
        {"name": "Side", "kind": "parallel", "states": [{"name": "Deep", "kind": "parallel", "states": [
            {"name": "B", "states": [{"name": "On", "transitions": [{"on": "b", "to": "Over"}]}, {"name": "Over", "kind": "final"}]}]}]}]}])~");
    Machine unrelated = reference::randomMachine(1);
    unrelated.states[rootState].name = "Other";
    Workshop workshop;
    workshop.add(machine, scriptFor(machine, unrelated, 1, 600));
    workshop.expectSameInCpp("g++");
    workshop.expectSameInAllButCpp();
    expectSeen(workshop, {"won", "of another machine"});
}

} // namespace stateyard::test
