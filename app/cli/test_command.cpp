#include "app/cli/test_command.h"

#include "app/cli/json_output.h"
#include "app/cli/opening.h"
#include "core/files/whole_file.h"
#include "core/format/machine_file.h"
#include "core/simulate/coverage.h"
#include "core/support/text.h"
#include "runtime/vm/insides.h"

#include <ostream>
#include <set>

namespace stateyard {
namespace {

namespace fs = std::filesystem;
using TestVerdict = ScenarioResult::Verdict;

// Hidden files and folders, such as .git, are passed over.
Expected<std::set<fs::path>, std::string> machinesAt(const fs::path& path) {
    std::error_code error;
    if (path.extension() == ".scenario")
        return path.string() + " is a scenario; give its machine or its folder, or use stateyard run";
    if (fs::is_regular_file(path, error))
        return std::set{path.lexically_normal()};
    std::set<fs::path> machines;
    for (fs::recursive_directory_iterator entry(path, error); !error && entry != fs::recursive_directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.'))
            entry.disable_recursion_pending();
        else if (name.ends_with(machineEnding))
            machines.insert(entry->path().lexically_normal());
    }
    if (error)
        return path.string() + ": " + error.message();
    if (machines.empty())
        return path.string() + " holds no " + std::string(machineEnding) + " file";
    return machines;
}

CoverageReport reportOn(const Coverage& coverage, const Opened& opened, double leastPercent) {
    const Program& program = *opened.compilation.program;
    CoverageReport report{.states = coverage.stateCount(),
                          .transitions = coverage.transitionCount(),
                          .percent = coverage.percent(),
                          .leastPercent = leastPercent};
    for (const StateId state : coverage.statesMissed())
        report.statesMissed.push_back(program.path(state));
    for (const TransitionId transition : coverage.transitionsMissed()) {
        const auto& siblings = opened.machine[opened.compilation.sources[program.source(transition)]].transitions;
        const auto place = std::ranges::find(siblings, opened.compilation.sources[transition]);
        report.transitionsMissed.push_back({program.path(program.source(transition)),
                                            static_cast<std::size_t>(place - siblings.begin()) + 1,
                                            vm::tablesOf(program).transitions[indexOf(transition)].label});
    }
    return report;
}

MachineReport testMachine(const fs::path& machine, const std::vector<fs::path>& scenarios, double leastCoverage,
                          std::ostream& errors) {
    const Opened opened = openToRun(machine, errors);
    const auto& program = opened.compilation.program;
    if (!program)
        return {machine.string(), {}, opened.firstError};
    Coverage coverage(*program);
    std::vector<MachineReport::Case> cases;
    for (const fs::path& scenario : scenarios) {
        const auto text = readTextFile(scenario);
        cases.push_back({scenario.filename().string(),
                         text ? runScenario(program, *text, &coverage)
                              : ScenarioResult{TestVerdict::Unreadable, text.error().line, text.error().message}});
        for (const ScenarioResult::Note& note : cases.back().result.notes)
            errors << scenario.string() << ':' << note.line << ": note: " << note.message << '\n';
    }
    return {machine.string(), std::move(cases), reportOn(coverage, opened, leastCoverage)};
}

} // namespace

ExitStatus testCommand(const TestOptions& options, const Console& console) {
    // With its name forgotten, `--junit *.machine.json` would write over the first.
    if (const std::string report = lowerCased(options.junit.value_or(""));
        report == "-" || report.ends_with(".json") || report.ends_with(".scxml") || report.ends_with(scenarioEnding)) {
        console.errors << "error: --junit needs a file for the report, such as report.xml, not " << *options.junit
                       << '\n';
        return BadInput;
    }
    std::set<fs::path> machines;
    for (const std::string& path : options.paths) {
        auto found = machinesAt(path);
        if (!found) {
            console.errors << "error: " << found.error() << '\n';
            return BadInput;
        }
        machines.merge(*found);
    }
    std::vector<MachineReport> reports;
    std::multiset<TestVerdict> verdicts;
    bool anyScenario = false;
    for (const fs::path& machine : machines) {
        const std::vector<fs::path> scenarios = scenariosOf(machine);
        anyScenario = anyScenario || !scenarios.empty();
        reports.push_back(testMachine(machine, scenarios, options.leastCoverage, console.errors));
        if (options.json)
            console.out << jsonOf(reports.back()) << '\n';
        else
            printReport(reports.back(), console.out);
        for (const MachineReport::Case& one : reports.back().cases())
            verdicts.insert(one.result.verdict);
    }
    const std::size_t passed = verdicts.count(TestVerdict::Passed);
    if (!options.json)
        console.out << passed << " passed, " << verdicts.size() - passed << " failed\n";
    if (const auto error = options.junit ? replaceWhole(*options.junit, junitOf(reports)) : std::error_code()) {
        console.errors << *options.junit << ": error: it could not be written: " << error.message() << '\n';
        return BadInput;
    }
    if (!anyScenario)
        console.errors << "error: there is no .scenario file beside any of these machines\n";
    if (!anyScenario || verdicts.contains(TestVerdict::Unreadable))
        return BadInput;
    return passed == verdicts.size() ? Fine : Failed;
}

} // namespace stateyard
