#include "app/cli/search_commands.h"

#include "app/cli/json_output.h"
#include "app/cli/open_machine.h"
#include "core/check/cover_files.h"
#include "core/check/lint.h"
#include "core/check/solve.h"
#include "core/compile/formula.h"
#include "core/model/state_names.h"

#include <fmt/format.h>

#include <ostream>

namespace stateyard {
namespace {

SearchControl controlFor(const SearchOptions& options, std::ostream& errors) {
    using Time = std::chrono::steady_clock;
    constexpr std::chrono::seconds pause(3);
    SearchControl control;
    control.time = std::chrono::duration<double>(options.seconds.value_or(control.time.count()));
    control.megabytes = options.megabytes.value_or(control.megabytes);
    control.progress = [&errors, pause, next = Time::now() + pause](std::size_t explored, std::size_t found) mutable {
        if (Time::now() < next)
            return;
        next = Time::now() + pause;
        errors << "Explored " << explored << " of the " << found << " situations found so far\n" << std::flush;
    };
    return control;
}

void printFindings(const std::string& file, const OpenedMachine& opened, const std::vector<Finding>& findings,
                   std::ostream& out) {
    constexpr std::size_t mostLines = 100;
    const StateNames names(opened.machine);
    for (const Finding& finding : findings) {
        out << fmt::format("{}: {}: {} [{}]\n", opened.lines.locate(file, finding.problem.place),
                           nameOf(finding.problem.severity), finding.text(opened.machine, names),
                           nameOf(*finding.problem.rule));
        const ScenarioLines& way = finding.way.value_or(ScenarioLines());
        for (const std::string& line : std::span(way).first(std::min(way.size(), mostLines)))
            out << "    " << line << '\n';
        if (way.size() > mostLines)
            out << "    # and " << way.size() - mostLines << " more lines; --json has them all\n";
    }
}

void printDoubts(const Completeness& done, std::ostream& out) {
    for (const std::string& doubt : done.limitations)
        out << "  " << doubt << '\n';
}

std::vector<Finding> warningsOf(const OpenedMachine& opened, const Verdict& verdict) {
    std::vector<Finding> warnings;
    for (const Problem& problem : withoutDuplicates(lint(opened.machine, opened.compilation), verdict.problems())) {
        if (!isSilenced(opened.machine, problem))
            warnings.push_back({problem, opened.machine.path(scopeOf(opened.machine, problem.place.element))});
    }
    return warnings;
}

bool keepCover(const std::filesystem::path& machine, const Cover& fresh, std::ostream& errors) {
    const auto cover = writeCover(machine, fresh);
    if (!cover) {
        errors << cover.error().file.string() << ": error: it could not be written: " << cover.error().error.message()
               << '\n';
        return false;
    }
    for (const std::filesystem::path& file : cover->written)
        errors << "Wrote " << file.string() << '\n';
    for (const std::filesystem::path& file : cover->removed)
        errors << "Removed " << file.string() << '\n';
    for (const std::filesystem::path& file : cover->kept)
        errors << "Kept " << file.string() << ", which was edited or was not written by this command\n";
    if (fresh.scenarios.empty())
        errors << "No transition was seen to be taken, so no cover was written.\n";
    return true;
}

void printSolutions(const Solutions& solutions, const Console& console) {
    for (std::size_t position = 0; position < solutions.ways.size(); ++position) {
        if (solutions.ways.size() > 1)
            console.out << (position > 0 ? "\n" : "") << "# Way " << position + 1 << " of " << solutions.ways.size()
                        << '\n';
        for (const std::string& line : solutions.ways[position])
            console.out << line << '\n';
        if (solutions.ways[position].empty())
            console.out << "# The machine is there from the start.\n";
    }
}

void explain(const Solutions& solutions, std::ostream& errors) {
    const Completeness& done = solutions.completeness;
    if (solutions.ways.empty() && done.isComplete())
        errors << "There is no way there, in all " << done.situations << " situations.\n";
    else if (solutions.ways.empty())
        errors << "No way was found, but not everything was explored:\n";
    else if (!done.isComplete())
        errors << "There may be other ways, or shorter ones, since not everything was explored:\n";
    printDoubts(done, errors);
    if (solutions.passingThrough)
        errors << "The state can be entered, but is left at once.\n";
    if (solutions.hasMore)
        errors << "There are more ways than these " << solutions.ways.size() << ".\n";
}

} // namespace

ExitStatus checkCommand(const SearchOptions& options, const Console& console) {
    const OpenedMachine opened = openToRun(options.machine, console.errors);
    if (!opened.compilation.program)
        return BadInput;
    const std::string file = options.machine.string();
    const auto verdict = check(opened.machine, controlFor(options, console.errors), options.writesCover);
    if (!verdict) {
        console.errors << describe(file, opened.machine, {verdict.error()}, opened.lines).front() << '\n';
        return BadInput;
    }
    const Completeness& done = verdict->completeness;
    const std::vector<Finding> warnings = warningsOf(opened, *verdict);
    if (options.json) {
        console.out << jsonOf(opened, *verdict, warnings) << '\n';
    } else {
        printFindings(file, opened, verdict->findings, console.out);
        printFindings(file, opened, warnings, console.out);
        console.out << summaryOf(*verdict) << '\n';
        printDoubts(done, console.out);
        for (const std::string& line : assumptionsOf(done))
            console.out << line << '\n';
    }
    if (options.writesCover && !keepCover(options.machine, verdict->cover, console.errors))
        return BadInput;
    if (verdict->hasErrors())
        return Failed;
    return done.isComplete() || options.allowsIncomplete ? Fine : Undecided;
}

ExitStatus solveCommand(const SearchOptions& options, const Console& console) {
    const OpenedMachine opened = openToRun(options.machine, console.errors);
    if (!opened.compilation.program)
        return BadInput;
    SolveQuery query{options.guard.value_or(""), options.wantsAll};
    if (options.state) {
        const auto state = findStateOrExplain(*opened.compilation.program, *options.state);
        if (!state) {
            console.errors << "--to: error: " << state.error() << '\n';
            return BadInput;
        }
        query.target = opened.compilation.sources[*state];
    }
    const auto solutions = solve(opened.machine, query, controlFor(options, console.errors));
    if (!solutions) {
        console.errors << "--until: error: " << solutions.error() << '\n';
        return BadInput;
    }
    if (options.json)
        console.out << jsonOf(*solutions) << '\n';
    else
        printSolutions(*solutions, console);
    explain(*solutions, console.errors);
    return solutions->ways.empty() ? Failed : Fine;
}

} // namespace stateyard
