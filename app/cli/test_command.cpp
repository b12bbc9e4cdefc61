#include "app/cli/test_command.h"

#include "app/cli/json_output.h"
#include "app/cli/opening.h"
#include "core/exchange/exchange.h"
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

// A scenario with no machine in its folder would never run, and so never fail.
std::optional<std::string> strayScenarioAmong(const std::set<fs::path>& files) {
    std::set<fs::path> withMachines;
    for (const fs::path& file : files) {
        if (const auto format = formatByEnding(file); format && *format <= Format::XState)
            withMachines.insert(file.parent_path());
    }
    for (const fs::path& file : files) {
        if (scenarioStemOf(file.filename().string()) && !withMachines.contains(file.parent_path()))
            return file.string() + " has no machine in its folder, so it cannot be run; move it beside its machine";
    }
    return std::nullopt;
}

// An imported file counts too, if its folder has scenarios and no machine file.
std::set<fs::path> machinesAmong(const std::set<fs::path>& files) {
    std::set<fs::path> machines;
    std::set<fs::path> folders;
    for (const fs::path& file : files) {
        if (isMachineName(file.filename().string()))
            folders.insert(machines.insert(file).first->parent_path());
    }
    for (const fs::path& file : files) {
        const auto format = formatByEnding(file);
        if (format && *format <= Format::XState && !folders.contains(file.parent_path()) && !scenariosOf(file).empty())
            machines.insert(file);
    }
    return machines;
}

// Hidden files and folders, such as .git, are passed over.
Expected<std::set<fs::path>, std::string> machinesAt(const fs::path& path) {
    std::error_code error;
    if (fs::is_regular_file(path, error) && scenarioStemOf(path.filename().string()))
        return path.string() + " is a scenario; give its machine or its folder, or use stateyard run";
    if (fs::is_regular_file(path, error))
        return std::set{path.lexically_normal()};
    std::set<fs::path> files;
    for (fs::recursive_directory_iterator entry(path, error); !error && entry != fs::recursive_directory_iterator();
         entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else
            files.insert(entry->path().lexically_normal());
    }
    if (error)
        return path.string() + ": " + error.message();
    std::set<fs::path> machines = machinesAmong(files);
    if (machines.empty())
        return path.string() + " holds no " + std::string(machineEnding) + " file";
    if (auto stray = strayScenarioAmong(files))
        return *stray;
    return machines;
}

// With its name forgotten, `--junit *.machine.json` would write over the first machine.
bool mayHoldReport(const std::string& path) {
    if (path == "-" || lowerCased(path).ends_with(".json") || formatByEnding(path) || scenarioStemOf(path))
        return false;
    if (std::error_code missing; !fs::is_regular_file(path, missing))
        return true;
    const auto old = readTextFile(path);
    return old && (old->empty() || old->substr(0, 500).find("<testsuite") != std::string::npos);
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
    if (options.junit && !mayHoldReport(*options.junit)) {
        console.errors << "error: --junit needs a file for the report, such as report.xml, not " << *options.junit
                       << "; it replaces only an earlier report\n";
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
