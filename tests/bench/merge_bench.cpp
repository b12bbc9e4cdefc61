// How long a merge of a large machine takes.
#include "core/compare/merge.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"
#include "tests/support/machine_text.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace stateyard::test {
namespace {

// Groups of 50 states in a ring, each with code and two transitions. `edit` gets the text of each 25th.
std::string machineWith(int states, const std::function<std::string(std::string)>& edit) {
    constexpr int inGroup = 50;
    std::vector<std::string> groups;
    for (int first = 0; first < states; first += inGroup) {
        std::vector<std::string> members;
        for (int state = first; state < first + inGroup - 1; ++state) {
            const int next = first + (state + 1 - first) % (inGroup - 1);
            const std::string text = fmt::format(
                R"~({{"name": "S{0}", "entry": "score += {0}", "view": {{"x": {2}, "y": 60, "w": 120, "h": 50}}, "transitions": [
                {{"on": "go", "if": "!In('S{1}')", "to": "S{1}"}}, {{"after": "2s", "to": "S{3}"}}]}})~",
                state, next, 200 * (state - first), first);
            members.push_back(state % 25 == 0 ? edit(text) : text);
        }
        groups.push_back(fmt::format(R"({{"name": "G{}", "states": [{}]}})", first, fmt::join(members, ", ")));
    }
    return machineText(
        fmt::format(R"("variables": [{{"name": "score", "type": "int"}}], "states": [{}])", fmt::join(groups, ", ")));
}

// From three texts to one. The argument is whether the sides conflict.
void mergeLargeMachine(benchmark::State& state) {
    constexpr int states = 5000;
    const std::string base = machineWith(states, std::identity());
    // No id tells what was renamed.
    const std::string ours =
        replaceAll(replaceAll(machineWith(states, [](const std::string& text) { return replaced(text, "2s", "3s"); }),
                              "S1", "Room1"),
                   "score", "points");
    const std::string theirs = machineWith(states, [&](const std::string& text) {
        return state.range() != 0
                   ? replaced(text, "2s", "4s")
                   : replaced(text, R"({"after")", R"({"on": "back", "do": "score = 0", "to": "S10"}, {"after")");
    });
    for ([[maybe_unused]] auto pass : state) {
        const compare::Merged merged =
            compare::merge(*format::readMachine(base), *format::readMachine(ours), *format::readMachine(theirs));
        benchmark::DoNotOptimize(format::writeMachine(merged.machine));
        if (merged.conflicts.size() != (state.range() != 0 ? states / 25 : 0))
            state.SkipWithError("it has another number of conflicts");
    }
}

BENCHMARK(mergeLargeMachine)->Name("merge/5000")->DenseRange(0, 1)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace stateyard::test
