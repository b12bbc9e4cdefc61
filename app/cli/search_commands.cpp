#include "app/cli/search_commands.h"

#include "app/cli/json_output.h"
#include "app/cli/open_machine.h"
#include "core/check/cover_files.h"
#include "core/check/lint.h"
#include "core/check/solve.h"
#include "core/check/stranded_saves.h"
#include "core/compile/compiled_expression.h"
#include "core/exchange/exchange.h"
#include "core/model/state_names.h"
#include "core/support/utf8.h"

#include <fmt/format.h>

#include <ostream>

namespace stateyard::cli {
namespace {

void printFindings(const std::string& file, const OpenedMachine& opened, const std::vector<check::Finding>& findings,
                   std::ostream& out) {
    constexpr std::size_t mostLines = 100;
    const StateNames names(opened.machine);
    for (const check::Finding& finding : findings) {
        out << fmt::format("{}: {}: {} [{}]\n", compile::locate(file, finding.problem, opened.lines),
                           nameOf(finding.problem.severity), finding.text(opened.machine, names),
                           nameOf(*finding.problem.rule));
        const explore::ScenarioLines& way = finding.way.value_or(explore::ScenarioLines());
        if (finding.problem.rule == LintRule::StrandedSave)
            out << "    # In the old version, save " << (way.empty() ? "at the start.\n" : "after these steps:\n");
        for (const std::string& line : std::span(way).first(std::min(way.size(), mostLines)))
            out << "    " << line << '\n';
        if (way.size() > mostLines)
            out << "    # and " << way.size() - mostLines << " more lines; --json has them all\n";
    }
}

void printLimitations(const explore::Completeness& done, std::ostream& out) {
    for (const std::string& limitation : done.limitations)
        out << "  " << limitation << '\n';
}

std::vector<check::Finding> warningsOf(const OpenedMachine& opened, const check::Verdict& verdict) {
    std::vector<check::Finding> warnings;
    for (const Problem& problem :
         check::withoutDuplicates(check::lint(opened.machine, opened.compilation), verdict.problems())) {
        if (!isSilenced(opened.machine, problem))
            warnings.push_back({problem, opened.machine.path(scopeOf(opened.machine, problem.place.element))});
    }
    return warnings;
}

bool keepCover(const std::filesystem::path& machine, const check::CoveringScenarios& fresh, std::ostream& errors) {
    const auto cover = check::writeCover(machine, fresh);
    if (!cover) {
        errors << utf8Of(cover.error().file) << ": error: it could not be written: " << cover.error().error.message()
               << '\n';
        return false;
    }
    for (const std::filesystem::path& file : cover->written)
        errors << "Wrote " << utf8Of(file) << '\n';
    for (const std::filesystem::path& file : cover->removed)
        errors << "Removed " << utf8Of(file) << '\n';
    for (const std::filesystem::path& file : cover->kept)
        errors << "Kept " << utf8Of(file) << ", which was edited or was not written by this command\n";
    for (const std::filesystem::path& file : cover->needed)
        errors << "Kept " << utf8Of(file) << ", which takes a transition that the new scenarios leave out\n";
    if (fresh.scenarios.empty())
        errors << "The check took no transition, so no covering scenario was written.\n";
    else if (cover->missed > 0)
        errors << "The scenarios leave out " << counted(cover->missed, "transition")
               << " that the search did not reach. To see which, run 'stateyard test'.\n";
    return true;
}

// Or it prints what is wrong.
std::optional<Machine> oldVersionOf(const SearchOptions& options, std::ostream& errors) {
    constexpr std::string_view inGit = "git:";
    const std::string& source = *options.savesFrom;
    const bool isCommit = source.starts_with(inGit);
    auto imported = isCommit ? exchange::importFromRevision(options.machine, source.substr(inGit.size()))
                             : exchange::importMachineFile(pathFromUtf8(source));
    const std::string file = isCommit ? utf8Of(options.machine) + " at " + source : source;
    if (!imported) {
        errors << format::describe(file, imported.error()) << '\n';
        return std::nullopt;
    }
    const compile::Compilation compilation = compile::compile(imported->machine);
    if (compilation.program)
        return std::move(imported->machine);
    errors << compile::describe(file, imported->machine, compilation.problems, {}).front() << '\n';
    return std::nullopt;
}

void printSolutions(const check::Solutions& solutions, const Console& console) {
    for (std::size_t position = 0; position < solutions.ways.size(); ++position) {
        if (solutions.ways.size() > 1)
            console.out << (position > 0 ? "\n" : "") << "# Solution " << position + 1 << " of "
                        << solutions.ways.size() << '\n';
        for (const std::string& line : solutions.ways[position])
            console.out << line << '\n';
        if (solutions.ways[position].empty())
            console.out << "# The machine is at the goal from the start.\n";
    }
}

void explain(const check::Solutions& solutions, std::ostream& errors) {
    const explore::Completeness& done = solutions.completeness;
    if (solutions.ways.empty() && done.isComplete())
        errors << "There is no solution in any of the " << static_cast<std::size_t>(done.situations)
               << " situations.\n";
    else if (solutions.ways.empty())
        errors << "No solution was found, but not everything was explored:\n";
    else if (!done.isComplete())
        errors << "There may be other solutions, or shorter ones, because not everything was explored:\n";
    printLimitations(done, errors);
    if (solutions.passingThrough)
        errors << "The state can be entered, but is left at once.\n";
    if (solutions.hasMore)
        errors << "There are more solutions than these " << solutions.ways.size() << ".\n";
}

} // namespace

explore::SearchControl controlFor(const SearchOptions& options, std::ostream& errors) {
    using SteadyClock = std::chrono::steady_clock;
    constexpr std::chrono::seconds pause(3);
    explore::SearchControl control;
    control.time = std::chrono::duration<double>(options.seconds.value_or(control.time.count()));
    control.megabytes = options.megabytes.value_or(control.megabytes);
    control.progress = [&errors, pause, next = SteadyClock::now() + pause](std::size_t explored,
                                                                           std::size_t found) mutable {
        if (SteadyClock::now() < next)
            return;
        next = SteadyClock::now() + pause;
        errors << "Explored " << explored << " of the " << found << " situations found so far\n" << std::flush;
    };
    return control;
}

std::optional<check::Target> targetOf(const SearchOptions& options, const OpenedMachine& opened, std::ostream& errors) {
    if (!options.state)
        return options.guard.value_or("");
    const auto state = compile::findStateOrExplain(*opened.compilation.program, *options.state);
    if (state)
        return opened.compilation.sources[*state];
    errors << "--to: error: " << state.error() << '\n';
    return std::nullopt;
}

ExitStatus checkCommand(const SearchOptions& options, const Console& console) {
    const OpenedMachine opened = openToRun(options.machine, console.errors);
    if (!opened.compilation.program)
        return BadInput;
    const std::string file = utf8Of(options.machine);
    const std::optional<Machine> old = options.savesFrom ? oldVersionOf(options, console.errors) : std::nullopt;
    if (options.savesFrom && !old)
        return BadInput;
    const explore::SearchControl control = controlFor(options, console.errors);
    const auto verdict = old ? check::checkWithSaves(*old, opened.machine, control, options.writesCover)
                             : check::check(opened.machine, control, options.writesCover);
    if (!verdict) {
        console.errors << compile::describe(file, opened.machine, {verdict.error()}, opened.lines).front() << '\n';
        return BadInput;
    }
    const explore::Completeness& done = verdict->completeness;
    const std::vector<check::Finding> warnings = warningsOf(opened, *verdict);
    if (options.json) {
        console.out << jsonOf(opened, *verdict, warnings) << '\n';
    } else {
        printFindings(file, opened, verdict->findings, console.out);
        printFindings(file, opened, warnings, console.out);
        console.out << check::summaryOf(*verdict) << '\n';
        for (const auto& line : {check::partialProofOf(*verdict), check::summaryOfSaves(*verdict)})
            console.out << (line ? "  " + *line + '\n' : "");
        printLimitations(done, console.out);
        for (const std::string& line : check::assumptionsOf(done))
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
    const auto target = opened.compilation.program ? targetOf(options, opened, console.errors) : std::nullopt;
    if (!target)
        return BadInput;
    const check::SolveQuery query{*target, options.wantsAll};
    const auto solutions = check::solve(opened.machine, query, controlFor(options, console.errors));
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

} // namespace stateyard::cli
