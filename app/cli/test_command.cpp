#include "app/cli/test_command.h"

#include "app/cli/opening.h"
#include "app/cli/test_report.h"
#include "core/format/machine_file.h"
#include "core/simulate/coverage.h"
#include "runtime/vm/tables.h"

#include <cmath>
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

void addCoverage(MachineReport& report, const Program& program, const Coverage& coverage, double least) {
    report.states = coverage.stateCount();
    report.transitions = coverage.transitionCount();
    for (const StateId state : coverage.statesMissed())
        report.statesMissed.push_back(program.path(state));
    for (const TransitionId transition : coverage.transitionsMissed()) {
        const std::string source = program.path(program.source(transition));
        report.transitionsMissed.push_back((source.empty() ? "the machine" : source) + ", " +
                                           program.tables().transitions[indexOf(transition)].label);
    }
    if (least == 0)
        return;
    const std::string shortfall =
        toText(std::floor(coverage.percent() * 10) / 10) + " % is below the minimum of " + toText(least) + " %";
    report.cases.push_back({"coverage", coverage.percent() >= least
                                            ? ScenarioResult()
                                            : ScenarioResult{TestVerdict::Failed, 0, shortfall}});
}

MachineReport testMachine(const fs::path& machine, const std::vector<fs::path>& scenarios, double leastCoverage,
                          std::ostream& errors) {
    MachineReport report{machine.string()};
    const Opened opened = openToRun(machine, errors);
    const auto& program = opened.compilation.program;
    if (!program) {
        report.cases.push_back({"loading", {TestVerdict::Unreadable, 0, opened.firstError}});
        return report;
    }
    Coverage coverage(*program);
    for (const fs::path& scenario : scenarios) {
        const auto text = readTextFile(scenario);
        report.cases.push_back(
            {scenario.filename().string(), text ? runScenario(program, *text, &coverage)
                                                : ScenarioResult{TestVerdict::Unreadable, 0, text.error().message}});
        for (const ScenarioResult::Note& note : report.cases.back().result.notes)
            errors << scenario.string() << ':' << note.line << ": note: " << note.message << '\n';
    }
    addCoverage(report, *program, coverage, leastCoverage);
    return report;
}

} // namespace

ExitStatus testCommand(const TestOptions& options, const Console& console) {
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
        (options.json ? printJsonReport : printReport)(reports.back(), console.out);
        for (const MachineReport::Case& one : reports.back().cases)
            verdicts.insert(one.result.verdict);
    }
    const std::size_t passed = verdicts.count(TestVerdict::Passed);
    if (!options.json)
        console.out << passed << " passed, " << verdicts.size() - passed << " failed\n";
    if (options.junit && !writeJunit(reports, *options.junit)) {
        console.errors << *options.junit << ": error: it could not be written\n";
        return BadInput;
    }
    if (!anyScenario)
        console.errors << "error: there is no .scenario file beside any of these machines\n";
    if (!anyScenario || verdicts.contains(TestVerdict::Unreadable))
        return BadInput;
    return passed == verdicts.size() ? Fine : Failed;
}

} // namespace stateyard
