#include "app/cli/test_command.h"

#include "app/cli/json_output.h"
#include "app/cli/open_machine.h"
#include "core/exchange/exchange.h"
#include "core/files/atomic_write.h"
#include "core/format/machine_file.h"
#include "core/simulate/coverage.h"
#include "core/support/text.h"
#include "core/support/utf8.h"
#include "runtime/vm/private_access.h"

#include <ostream>
#include <set>

namespace stateyard::cli {
namespace {

namespace fs = std::filesystem;
using TestVerdict = simulate::ScenarioResult::Verdict;

struct TestFiles {
    std::set<fs::path> machines;
    std::set<fs::path> strays{}; // scenarios with no machine in their folder, which would never run and never fail
};

// An SCXML or XState file counts too, if it has a scenario that no machine file has.
TestFiles testFilesAmong(const std::set<fs::path>& files) {
    TestFiles found;
    for (const fs::path& file : files) {
        if (simulate::scenarioStemOf(utf8Of(file.filename())))
            found.strays.insert(file);
    }
    const auto claimScenarios = [&](const fs::path& machine) {
        std::size_t claimed = 0;
        for (const fs::path& scenario : simulate::scenariosOf(machine))
            claimed += found.strays.erase(scenario);
        return claimed > 0;
    };
    for (const fs::path& file : files) {
        if (simulate::isMachineName(utf8Of(file.filename())))
            claimScenarios(*found.machines.insert(file).first);
    }
    for (const fs::path& file : files) {
        if (simulate::isImportName(utf8Of(file.filename())) && claimScenarios(file))
            found.machines.insert(file);
    }
    return found;
}

// Hidden files and folders, such as .git, are passed over.
Expected<TestFiles, std::string> testFilesAt(const fs::path& path) {
    std::error_code error;
    if (fs::is_regular_file(path, error) && simulate::scenarioStemOf(utf8Of(path.filename())))
        return utf8Of(path) + " is a scenario; give its machine or its folder, or use stateyard run";
    if (fs::is_regular_file(path, error))
        return TestFiles{{path.lexically_normal()}};
    std::set<fs::path> files;
    for (fs::recursive_directory_iterator entry(path, error); !error && entry != fs::recursive_directory_iterator();
         entry.increment(error)) {
        if (utf8Of(entry->path().filename()).starts_with('.'))
            entry.disable_recursion_pending();
        else
            files.insert(entry->path().lexically_normal());
    }
    if (error)
        return utf8Of(path) + ": " + error.message();
    TestFiles found = testFilesAmong(files);
    if (found.machines.empty())
        return utf8Of(path) + " holds no " + std::string(simulate::machineEnding) + " file";
    return found;
}

// With its name forgotten, `--junit *.machine.json` would write over the first machine.
bool mayHoldReport(const std::string& path) {
    if (path == "-" || lowerCased(path).ends_with(".json") || exchange::formatByEnding(path) ||
        simulate::scenarioStemOf(path))
        return false;
    if (std::error_code missing; !fs::is_regular_file(path, missing))
        return true;
    const auto old = format::readTextFile(path);
    return old && (old->empty() || old->substr(0, 500).find("<testsuite") != std::string::npos);
}

CoverageReport reportOn(const simulate::Coverage& coverage, const OpenedMachine& opened, double leastPercent) {
    const Program& program = *opened.compilation.program;
    CoverageReport report{.states = coverage.stateCount(),
                          .transitions = coverage.transitionCount(),
                          .percent = coverage.percent(),
                          .leastPercent = leastPercent};
    for (const StateId state : coverage.statesMissed())
        report.statesMissed.push_back(program.path(state));
    for (const TransitionId transition : coverage.transitionsMissed()) {
        const auto& siblings =
            opened.compilation.sources.whole(opened.machine)[opened.compilation.sources[program.source(transition)]]
                .transitions;
        const auto place = std::ranges::find(siblings, opened.compilation.sources[transition]);
        report.transitionsMissed.push_back({program.path(program.source(transition)),
                                            static_cast<std::size_t>(place - siblings.begin()) + 1,
                                            vm::tablesOf(program).transitions[indexOf(transition)].label});
    }
    return report;
}

MachineReport testMachine(const fs::path& machine, const std::vector<fs::path>& scenarios, double leastCoverage,
                          std::ostream& errors) {
    const OpenedMachine opened = openToRun(machine, errors);
    const auto& program = opened.compilation.program;
    if (!program)
        return {utf8Of(machine), {}, opened.firstError};
    simulate::Coverage coverage(opened.compilation);
    std::vector<MachineReport::Case> cases;
    for (const fs::path& scenario : scenarios) {
        const auto text = format::readTextFile(scenario);
        cases.push_back(
            {utf8Of(scenario.filename()),
             text ? simulate::runScenario(program, *text, &coverage)
                  : simulate::ScenarioResult{TestVerdict::Unreadable, text.error().line, text.error().message}});
        for (const simulate::ScenarioResult::Note& note : cases.back().result.notes)
            errors << utf8Of(scenario) << ':' << note.line << ": note: " << note.message << '\n';
    }
    return {utf8Of(machine), std::move(cases), reportOn(coverage, opened, leastCoverage)};
}

} // namespace

ExitStatus testCommand(const TestOptions& options, const Console& console) {
    if (options.junit && !mayHoldReport(*options.junit)) {
        console.errors << "error: --junit needs a file for the report, such as report.xml, not " << *options.junit
                       << "; it replaces only an earlier report\n";
        return BadInput;
    }
    std::set<fs::path> machines;
    std::set<fs::path> strays;
    for (const std::string& path : options.paths) {
        auto found = testFilesAt(path);
        if (!found) {
            console.errors << "error: " << found.error() << '\n';
            return BadInput;
        }
        machines.merge(found->machines);
        strays.merge(found->strays);
    }
    std::vector<MachineReport> reports;
    std::multiset<TestVerdict> verdicts;
    bool anyScenario = false;
    const auto add = [&](MachineReport report) {
        reports.push_back(std::move(report));
        if (options.json)
            console.out << jsonOf(reports.back()) << '\n';
        else
            printReport(reports.back(), console.out);
        for (const MachineReport::Case& one : reports.back().cases())
            verdicts.insert(one.result.verdict);
    };
    for (const fs::path& machine : machines) {
        const std::vector<fs::path> scenarios = simulate::scenariosOf(machine);
        anyScenario = anyScenario || !scenarios.empty();
        add(testMachine(machine, scenarios, options.leastCoverage, console.errors));
    }
    for (const fs::path& stray : strays)
        add({utf8Of(stray), {}, std::string("this scenario has no machine in its folder; move it beside its machine")});
    const std::size_t passed = verdicts.count(TestVerdict::Passed);
    if (!options.json)
        console.out << passed << " passed, " << verdicts.size() - passed << " failed\n";
    if (const auto error =
            options.junit ? files::replaceFileAtomically(*options.junit, junitOf(reports)) : std::error_code()) {
        console.errors << *options.junit << ": error: it could not be written: " << error.message() << '\n';
        return BadInput;
    }
    if (!anyScenario)
        console.errors << "error: there is no .scenario file beside any of these machines\n";
    if (!anyScenario || verdicts.contains(TestVerdict::Unreadable))
        return BadInput;
    return passed == verdicts.size() ? Fine : Failed;
}

} // namespace stateyard::cli
