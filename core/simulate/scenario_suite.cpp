#include "core/simulate/scenario_suite.h"

#include "core/simulate/input_log.h"
#include "core/simulate/scenario.h"
#include "core/simulate/simulation.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <sstream>
#include <utility>

namespace stateyard::simulate {
namespace {

void applyInSteps(Simulation& simulation, const Command& command, const std::function<bool()>& goesOn) {
    std::deque<Command> steps{command};
    while (!steps.empty() && goesOn()) {
        simulation.apply(takeStep(steps));
        if (simulation.instance().isFinished())
            break;
    }
}

} // namespace

bool isMachineName(std::string_view fileName) {
    return !fileName.starts_with('.') && lowerCased(fileName).ends_with(machineEnding);
}

bool isImportName(std::string_view fileName) {
    const std::string name = lowerCased(fileName);
    return !name.starts_with('.') && (name.ends_with(".scxml") || name.ends_with(".xstate.json"));
}

std::optional<std::string_view> scenarioStemOf(std::string_view fileName) {
    // Notepad adds an ending of its own, which Windows then hides.
    for (const std::string_view ending : {scenarioEnding, std::string_view(".scenario.txt")}) {
        if (!fileName.starts_with('.') && lowerCased(fileName).ends_with(ending))
            return fileName.substr(0, fileName.size() - ending.size());
    }
    return std::nullopt;
}

std::string scenarioPrefixOf(const std::string& machine) {
    for (const std::string_view ending : {machineEnding, std::string_view(".xstate.json")}) {
        if (lowerCased(machine).ends_with(ending))
            return machine.substr(0, machine.size() - ending.size()) + ".";
    }
    return machine.substr(0, machine.rfind('.')) + ".";
}

std::vector<std::string> scenariosAmong(std::vector<std::string> names, const std::string& machine) {
    std::vector<std::string> prefixes;
    for (const std::string& name : names) {
        if (isMachineName(name) || isImportName(name))
            prefixes.push_back(scenarioPrefixOf(name));
    }
    // The longest first, so that boss.2.intro.scenario goes to boss.2 rather than to boss.
    std::ranges::sort(prefixes, std::greater(), &std::string::size);
    std::erase_if(names, [&](const std::string& name) {
        auto owner = std::ranges::find_if(prefixes, [&](const std::string& one) { return name.starts_with(one); });
        // On Windows, the case of a file's name means nothing.
        if (owner == prefixes.end())
            owner = std::ranges::find_if(
                prefixes, [&](const std::string& one) { return lowerCased(name).starts_with(lowerCased(one)); });
        return !scenarioStemOf(name) || (owner != prefixes.end() && *owner != scenarioPrefixOf(machine));
    });
    std::ranges::sort(names);
    return names;
}

std::vector<std::filesystem::path> scenariosOf(const std::filesystem::path& machine) {
    std::vector<std::string> names;
    std::error_code unreadable;
    for (const auto& entry :
         std::filesystem::directory_iterator(machine.has_parent_path() ? machine.parent_path() : ".", unreadable))
        names.push_back(utf8Of(entry.path().filename()));
    return mapTo<std::filesystem::path>(
        scenariosAmong(std::move(names), utf8Of(machine.filename())),
        [&](const std::string& name) { return machine.parent_path() / pathFromUtf8(name); });
}

ScenarioResult runScenario(const std::shared_ptr<const Program>& program, const std::string& scenario, Tracer* tracer,
                           const std::stop_token& cancelled) {
    using enum ScenarioResult::Verdict;
    ScenarioResult result;
    std::size_t blamed = 0;
    const auto noteFailure = [&](const Report& report) {
        if (report.isFailure() && result.verdict == Passed)
            result = {Failed, blamed, report.text, result.notes};
    };
    Simulation simulation(program, noteFailure, tracer);
    ScenarioReader reader(*program);
    std::istringstream lines(scenario);
    std::size_t number = 0;
    bool didSomething = false;
    std::vector<std::size_t> chooseLines;
    for (std::string text; result.verdict == Passed && nextScenarioLine(lines, text);) {
        ++number;
        const auto line = reader.read(text);
        if (!line)
            return {Unreadable, number, line.error()};
        if (line->mistake)
            return {Failed, number, *line->mistake, result.notes};
        for (const std::string& note : line->notes)
            result.notes.push_back({number, note});
        if (!line->command)
            continue;
        blamed = 0;
        if (needsStart(*line->command) && !std::exchange(didSomething, true))
            simulation.start();
        if (std::holds_alternative<command::Choose>(*line->command))
            chooseLines.push_back(number);
        blamed = number;
        applyInSteps(simulation, *line->command,
                     [&] { return result.verdict == Passed && !cancelled.stop_requested(); });
    }
    if (result.verdict != Passed)
        return result;
    if (!didSomething)
        return {Unreadable, 0, "it has no send, wait, set or expect, so it tests nothing"};
    if (const std::size_t unused = simulation.snapshot().choices.size(); unused > 0 && !cancelled.stop_requested())
        return {Failed, chooseLines[chooseLines.size() - unused], "no weighted choice was made after this line",
                result.notes};
    return result;
}

} // namespace stateyard::simulate
