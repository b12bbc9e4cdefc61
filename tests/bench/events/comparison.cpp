#include "tests/bench/events/comparison.h"

#include "core/json/json.h"
#include "tests/support/machine_text.h"

#include <benchmark/benchmark.h>

namespace stateyard::bench {
namespace {

constexpr std::size_t crowdSize = 100'000;
constexpr std::size_t checkedPasses = 24;
constexpr std::array patternNames{"flat", "nested", "crowd", "busy", "idle"};

const test::Workload& workloadOf(Pattern pattern) {
    if (pattern == Pattern::Flat)
        return test::flatWorkload;
    return pattern == Pattern::Nested || pattern == Pattern::Crowd ? test::nestedWorkload : test::busyWorkload;
}

std::optional<Ending> recordedEnding(Pattern pattern) {
    const auto all = json::parseJson(test::sourceFile("tests/workloads/expected.json"));
    const json::Json* recorded = all->find(patternNames[static_cast<std::size_t>(pattern)]);
    if (recorded == nullptr)
        return std::nullopt;
    Ending ending{recorded->find("active")->items.at(0).text, {}};
    for (const json::Json& variable : recorded->find("variables")->items)
        ending.counts[variable.key] = std::stoi(variable.text);
    return ending;
}

struct Measurement {
    Pattern pattern;
    std::size_t share;

    bool hasCrowd() const { return pattern == Pattern::Crowd || pattern == Pattern::Idle; }
    std::size_t items() const { return (hasCrowd() ? crowdSize : test::streamLength) / share; }

    void pass(Runner& runner, std::size_t number) const {
        if (pattern == Pattern::Idle) {
            runner.updateCrowd();
        } else if (pattern == Pattern::Crowd) {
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

void measure(benchmark::State& state, Measurement measurement, MakeRunner make) {
    const auto runner = make(workloadOf(measurement.pattern));
    const std::vector<Ending> endings = measurement.endings(*runner);
    const auto recorded = measurement.share == 1 ? recordedEnding(measurement.pattern) : std::nullopt;
    if (endings != measurement.endings(*makeHandWritten(workloadOf(measurement.pattern))) ||
        (recorded && *recorded != endings[0])) {
        state.SkipWithError("it ends otherwise than the hand-written machine or expected.json");
        return;
    }
    std::size_t number = checkedPasses;
    for ([[maybe_unused]] auto timed : state)
        measurement.pass(*runner, number++);
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(measurement.items()));
}

} // namespace

bool addBenchmarks(const char* name, std::initializer_list<std::pair<Pattern, MakeRunner>> patterns,
                   std::size_t share) {
    for (const auto& [pattern, make] : patterns) {
        const std::string title = std::string(patternNames[static_cast<std::size_t>(pattern)]) + "/" + name;
        benchmark::RegisterBenchmark(title.c_str(), measure, Measurement{pattern, share}, make)
            ->Unit(benchmark::kMillisecond);
    }
    return true;
}

} // namespace stateyard::bench
