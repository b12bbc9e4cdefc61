#include "core/simulate/scenario_suite.h"

#include "core/simulate/scenario.h"
#include "core/simulate/simulation.h"

#include <sstream>
#include <utility>

namespace stateyard {

std::vector<std::filesystem::path> scenariosOf(const std::filesystem::path& machine) {
    std::vector<std::filesystem::path> scenarios;
    std::vector<std::string> prefixes;
    const auto prefixOf = [](const std::filesystem::path& file) { return file.stem().stem().string() + "."; };
    std::error_code unreadable;
    for (const auto& entry :
         std::filesystem::directory_iterator(machine.has_parent_path() ? machine.parent_path() : ".", unreadable)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.'))
            continue;
        if (name.ends_with(".scenario"))
            scenarios.push_back(machine.parent_path() / name);
        else if (name.ends_with(machineEnding))
            prefixes.push_back(prefixOf(name));
    }
    // The longest first, so that boss.2.intro.scenario goes to boss.2 rather than to boss.
    std::ranges::sort(prefixes, std::greater(), &std::string::size);
    std::erase_if(scenarios, [&](const std::filesystem::path& scenario) {
        const auto owner = std::ranges::find_if(
            prefixes, [&](const std::string& prefix) { return scenario.filename().string().starts_with(prefix); });
        return owner != prefixes.end() && *owner != prefixOf(machine);
    });
    std::ranges::sort(scenarios);
    return scenarios;
}

ScenarioResult runScenario(const std::shared_ptr<const Program>& program, const std::string& scenario, Tracer* tracer) {
    using enum ScenarioResult::Verdict;
    ScenarioResult result;
    std::size_t blamed = 0;
    const auto noteFailure = [&](const Report& report) {
        if (report.isFailure() && result.verdict == Passed)
            result = {Failed, blamed, report.text};
    };
    Simulation simulation(program, noteFailure, tracer);
    ScenarioReader reader(*program);
    std::istringstream lines(scenario);
    std::size_t number = 0;
    bool didSomething = false;
    for (std::string text; result.verdict == Passed && nextScenarioLine(lines, text);) {
        ++number;
        const auto line = reader.read(text);
        if (!line)
            return {Unreadable, number, line.error()};
        if (!line->command)
            continue;
        blamed = 0;
        if (needsStart(*line->command) && !std::exchange(didSomething, true))
            simulation.start();
        blamed = number;
        if (result.verdict == Passed)
            simulation.apply(*line->command);
    }
    if (!didSomething && result.verdict == Passed)
        return {Unreadable, 0, "it has no send, wait, set or expect, so it tests nothing"};
    return result;
}

} // namespace stateyard
