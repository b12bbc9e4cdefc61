#include "tests/bench/race/race.h"

#include "core/json/json.h"
#include "tests/support/machine_text.h"

#include <benchmark/benchmark.h>

namespace stateyard::race {
namespace {

constexpr std::size_t crowdSize = 100'000;
constexpr std::size_t checkedPasses = 24;
constexpr std::array courseNames{"flat", "nested", "crowd", "busy", "idle"};

const test::Workload& workloadOf(Course course) {
    if (course == Course::Flat)
        return test::flatWorkload;
    return course == Course::Nested || course == Course::Crowd ? test::nestedWorkload : test::busyWorkload;
}

std::optional<Ending> recordedEnding(Course course) {
    const auto all = json::parseJson(test::sourceFile("tests/workloads/expected.json"));
    const json::Json* recorded = all->find(courseNames[static_cast<std::size_t>(course)]);
    if (recorded == nullptr)
        return std::nullopt;
    Ending ending{recorded->find("active")->items.at(0).text, {}};
    for (const json::Json& variable : recorded->find("variables")->items)
        ending.counts[variable.key] = std::stoi(variable.text);
    return ending;
}

struct Heat {
    Course course;
    std::size_t share;

    bool hasCrowd() const { return course == Course::Crowd || course == Course::Idle; }
    std::size_t items() const { return (hasCrowd() ? crowdSize : test::streamLength) / share; }

    void pass(Runner& runner, std::size_t number) const {
        if (course == Course::Idle) {
            runner.updateCrowd();
        } else if (course == Course::Crowd) {
            runner.sendToCrowd(number * 7919 % (test::streamLength - crowdSize));
        } else {
            // A new instance each time, or its counters would overflow.
            runner.reset(1);
            runner.sendStream(items());
        }
    }

    std::vector<Ending> endings(Runner& runner) const {
        runner.reset(hasCrowd() ? items() : 1);
        for (std::size_t number = 0; number < (hasCrowd() ? checkedPasses : 1); ++number)
            pass(runner, number);
        std::vector<Ending> some;
        for (std::size_t instance = 0; instance < (hasCrowd() ? items() : 1); instance += 97)
            some.push_back(runner.ending(instance));
        return some;
    }
};

void runHeat(benchmark::State& state, Heat heat, MakeRunner make) {
    const auto runner = make(workloadOf(heat.course));
    const std::vector<Ending> endings = heat.endings(*runner);
    const auto recorded = heat.share == 1 ? recordedEnding(heat.course) : std::nullopt;
    if (endings != heat.endings(*makeHandWritten(workloadOf(heat.course))) || (recorded && *recorded != endings[0])) {
        state.SkipWithError("it ends otherwise than the hand-written machine or expected.json");
        return;
    }
    std::size_t number = checkedPasses;
    for ([[maybe_unused]] auto timed : state)
        heat.pass(*runner, number++);
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(heat.items()));
}

} // namespace

bool enter(const char* name, std::initializer_list<std::pair<Course, MakeRunner>> courses, std::size_t share) {
    for (const auto& [course, make] : courses) {
        const std::string title = std::string(courseNames[static_cast<std::size_t>(course)]) + "/" + name;
        benchmark::RegisterBenchmark(title.c_str(), runHeat, Heat{course, share}, make)->Unit(benchmark::kMillisecond);
    }
    return true;
}

} // namespace stateyard::race
