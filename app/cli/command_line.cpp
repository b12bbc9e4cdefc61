#include "app/cli/command_line.h"

#include "app/cli/compare_commands.h"
#include "app/cli/export_command.h"
#include "app/cli/odds_command.h"
#include "app/cli/search_commands.h"
#include "app/cli/test_command.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"

#include <CLI/CLI.hpp>

namespace stateyard::cli {
namespace {

void addTimeLimit(CLI::App& command, std::optional<double>& seconds, const std::string& purpose) {
    const auto read = [&seconds](const std::string& text) {
        seconds = simulate::parseNumber(text).value_or(0);
        if (*seconds < 0.001 || *seconds > 1e6)
            throw CLI::ValidationError("--time", "give a number of seconds from 0.001 to 1000000, as in --time 60");
    };
    command.add_option_function<std::string>("--time", read, purpose)->type_name("SECONDS");
}

CLI::App* addSearch(CLI::App& app, const std::string& name, const std::string& purpose, SearchOptions& options) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_option("FILE", options.machine, "The machine")->required()->type_name("TEXT");
    addTimeLimit(*command, options.seconds, "Time limit in seconds (default: 15)");
    command->add_option("--memory", options.megabytes, "Memory limit in megabytes (default: 500)")
        ->type_name("MB")
        ->check(CLI::Range(1, 30'000).description(""));
    command->add_flag("--json", options.json, "Print the result as JSON");
    return command;
}

void addGoal(CLI::App& command, SearchOptions& options, const std::string& ofState) {
    CLI::Option_group* goal = command.add_option_group("Goal");
    goal->add_option("--to", options.state, "The goal: " + ofState)->type_name("STATE");
    goal->add_option("--until", options.guard, "The goal: this condition is true after a step")->type_name("GUARD");
    goal->require_option(1);
}

CLI::App* addOdds(CLI::App& app, SearchOptions& search, OddsOptions& options) {
    CLI::App* command = addSearch(app, "odds", "Print how likely a player is to reach a state", search);
    addGoal(*command, search, "this state is entered");
    static const std::vector<std::string> players{"random", "best", "worst"};
    const auto readPlayer = [&options](const std::string& text) {
        options.player = static_cast<odds::Player>(std::ranges::find(players, text) - players.begin());
    };
    command->add_option_function<std::string>("--player", readPlayer, "How the player picks moves (default: random)")
        ->check(CLI::IsMember(players));
    command->add_option("--runs", options.runs, "Estimate it from this many runs, even if it could be exact")
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000'000).description(""));
    const auto readSweep = [&options](const std::string& text) {
        const auto sweep = odds::Sweep::read(text);
        if (!sweep)
            throw CLI::ValidationError("--sweep", sweep.error());
        options.sweep = *sweep;
    };
    command
        ->add_option_function<std::string>("--sweep", readSweep,
                                           "Print the odds for each of these values of a constant")
        ->type_name("NAME=A..B[:STEP]");
    return command;
}

CLI::App* addWriting(CLI::App& app, const std::string& name, const std::string& purpose, ExportOptions& options) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_option("FILE", options.input, "The machine")->required();
    command
        ->add_option("-o,--output", options.output,
                     "The file to write, or - for standard output. Its extension chooses the format: " +
                         listOfFormats(&exchange::FormatNames::ending))
        ->type_name("OUT")
        ->required();
    const std::string choices = listOfFormats(&exchange::FormatNames::option);
    const auto readFormat = [&options, choices](const std::string& text) {
        const auto named = std::ranges::find(exchange::formats, text, &exchange::FormatNames::option);
        if (named == exchange::formats.end())
            throw CLI::ValidationError("--format", "there is no format " + quote(text) + "; it can be " + choices);
        options.format = named->format;
    };
    command
        ->add_option_function<std::string>("--format", readFormat,
                                           "Use this format, whatever the extension is: " + choices)
        ->type_name("F");
    command->add_flag("--force", options.force, "Replace OUT even if Stateyard did not write it");
    return command;
}

CLI::App* addExport(CLI::App& app, ExportOptions& options) {
    CLI::App* command = addWriting(app, "export", "Write a machine in another format, or as a picture", options);
    command
        ->add_option("--depfile", options.depfile,
                     "Also write a rule for Make or Ninja that lists the machine files that were read")
        ->type_name("FILE.d");
    command
        ->add_option("--list-uses", options.usesList,
                     "Also write the path of each machine that it uses, one to a line, even if the export fails")
        ->type_name("FILE.txt");
    command->add_flag("--adapter", options.withAdapter,
                      "Give generated code the machine's file, and what the live link and the engine packages need");
    command
        ->add_option(
            "--texts", options.texts,
            "Read the machine files from this JSON object, which has the text of each by its path from FILE's folder")
        ->type_name("TEXTS.json");
    command->add_flag("--dark", options.dark, "Draw the picture in the dark theme");
    command->add_option("--scale", options.scale, "PNG pixels for each unit of the canvas (default: 2)")
        ->type_name("N")
        ->check(CLI::Range(0.1, 16.0).description(""));
    command->add_option("--only", options.only, "Draw only this state and the states in it; can be given several times")
        ->type_name("STATE")
        ->allow_extra_args(false);
    return command;
}

CLI::App* addDiff(CLI::App& app, DiffOptions& options) {
    CLI::App* command = app.add_subcommand(
        "diff", "Print what changed between two versions of a machine, and whether its behaviour did");
    command->add_option("OLD", options.older, "The old version. For NEW as it is in the last commit, give git:HEAD")
        ->required();
    command->add_option("NEW", options.newer, "The new version")->required();
    command->add_option("-o,--output", options.picture, "Also draw the changes, as .svg, .png or .pdf")
        ->type_name("PICTURE");
    command->add_flag("--dark", options.dark, "Draw the picture in the dark theme");
    command->add_flag("--force", options.force, "Replace PICTURE even if Stateyard did not write it");
    addTimeLimit(*command, options.seconds, "Time limit in seconds for comparing the behaviour (default: 3)");
    command->add_flag("--json", options.json, "Print the result as JSON");
    return command;
}

CLI::App* addMerge(CLI::App& app, MergeOptions& options) {
    CLI::App* command = app.add_subcommand("merge", "Merge the changes that two sides made to one machine");
    command->add_option("BASE", options.inputs[0], "The version that both sides began with")->required();
    command->add_option("OURS", options.inputs[1], "Our version")->required();
    command->add_option("THEIRS", options.inputs[2], "Their version")->required();
    command->add_option("-o,--output", options.output, "The file to write, or - for standard output")
        ->type_name("OUT")
        ->required();
    command
        ->add_option("--path", options.path,
                     "Where the machine belongs, to find the files that it uses (default: OURS)")
        ->type_name("FILE");
    command->add_flag("--force", options.force, "Replace OUT even if it holds something else");
    return command;
}

ExitStatus parseAndRun(std::span<const char* const> arguments, const Console& console) {
    CLI::App app("Runs, tests, checks, merges and exports Stateyard's state machines.", "stateyard");
    app.allow_windows_style_options(false); // a path may begin with a slash
    app.set_version_flag("--version", "stateyard " STATEYARD_VERSION);
    app.footer(
        "FILE is a .machine.json file, or one of SCXML, XState JSON, Mermaid, PlantUML, Unity or Godot.\n"
        "Exit status: 0 success, 1 a failed expectation, an error found, no solution, a difference or a conflict,\n"
        "2 bad input or usage, 3 check or odds could not decide.");
    app.require_subcommand(0, 1);

    RunOptions options;
    std::string machine;
    std::optional<std::string> scenario;
    CLI::App* run = app.add_subcommand("run", "Run a scenario on a machine");
    run->add_option("FILE", machine, "The machine")->required();
    run->add_option("SCENARIO", scenario,
                    "A file of lines such as 'send push' and 'wait 3s' (default: standard input)");
    // CLI11 would read 010 as eight, and a number that is too large as the largest.
    const auto readSeed = [&options](const std::string& text) {
        const auto seed = simulate::parseSeed(text);
        if (!seed)
            throw CLI::ValidationError("--seed", seed.error());
        options.seed = *seed;
    };
    run->add_option_function<std::string>("--seed", readSeed,
                                          "The seed for random numbers; it replaces the scenario's seed")
        ->type_name("N");
    run->add_flag("--json", options.json, "Print a line of JSON after the start and each send, wait and set");

    TestOptions testing;
    CLI::App* test = app.add_subcommand("test", "Run the scenarios in each machine's folder, and report coverage");
    test->add_option("PATH", testing.paths, "Machine files, or folders to search for machines")->required();
    test->add_option("--junit", testing.junit, "Also write a JUnit XML report to this file")->type_name("FILE");
    test->add_option("--min-coverage", testing.leastCoverage,
                     "Fail if less than this percentage of a machine's states or transitions is covered")
        ->type_name("PERCENT")
        ->check(CLI::Range(0.0, 100.0));
    test->add_flag("--json", testing.json, "Print a line of JSON for each machine");

    SearchOptions searching;
    CLI::App* check =
        addSearch(app, "check", "Explore everything that can happen, to find soft-locks and other errors", searching);
    check->add_flag("--cover", searching.writesCover,
                    "Write NAME.covers-N.scenario files that together take every transition that can be taken");
    check->add_flag("--allow-incomplete", searching.allowsIncomplete,
                    "Exit with 0, not 3, if no error was found but not everything could be explored");
    check
        ->add_option("--saves-from", searching.savesFrom,
                     "Also find the saved games of this older version that can no longer be finished. "
                     "For the last commit, give git:HEAD")
        ->type_name("FILE|git:COMMIT")
        ->check([](const std::string& text) { return text.empty() ? "give a file, or git:HEAD" : ""; });
    CLI::App* solve = addSearch(app, "solve", "Print the shortest scenario that reaches a state", searching);
    addGoal(*solve, searching, "this state is active after a step");
    solve->add_flag("--all", searching.wantsAll, "Print all of the shortest solutions, up to 1,000");

    OddsOptions oddsOptions;
    const CLI::App* odds = addOdds(app, searching, oddsOptions);

    ExportOptions exporting;
    const CLI::App* exports = addExport(app, exporting);
#ifdef STATEYARD_WITH_QT
    addWriting(app, "layout", "Arrange the states automatically, like Lay out all in the editor", exporting)
        ->callback([&exporting] { exporting.laysOutAll = true; });
#endif

    DiffOptions diffing;
    const CLI::App* diff = addDiff(app, diffing);
    MergeOptions merging;
    const CLI::App* merge = addMerge(app, merging);
    std::string repository = ".";
    CLI::App* gitSetup =
        app.add_subcommand("git-setup", "Make Git compare and merge a repository's machines with Stateyard");
    gitSetup->add_option("FOLDER", repository, "A folder in the repository (default: this one)")
        ->check(CLI::ExistingDirectory.description(""));
    std::vector<std::string> fromGit;
    CLI::App* gitDiff = app.add_subcommand("git-diff", "What Git runs to show a change")->group("");
    gitDiff->add_option("ARGUMENTS", fromGit)->required();

    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::ParseError& error) {
        return app.exit(error, console.out, console.errors) == 0 ? Fine : BadInput;
    }
    if (exports->parsed() || exporting.laysOutAll)
        return exportCommand(exporting, console);
    if (diff->parsed())
        return diffCommand(diffing, console);
    if (merge->parsed())
        return mergeCommand(merging, console);
    if (gitSetup->parsed())
        return gitSetupCommand(repository, console);
    if (gitDiff->parsed())
        return gitDiffCommand(fromGit, console);
    if (check->parsed())
        return checkCommand(searching, console);
    if (solve->parsed())
        return solveCommand(searching, console);
    if (odds->parsed())
        return oddsCommand(searching, oddsOptions, console);
    if (test->parsed())
        return testCommand(testing, console);
    if (!run->parsed()) {
        console.errors << app.help();
        return BadInput;
    }
    options.machine = machine;
    options.scenario = scenario;
    return runCommand(options, console);
}

} // namespace

ExitStatus runCommandLine(std::span<const char* const> arguments, const Console& console) {
    return console.finish(parseAndRun(arguments, console));
}

} // namespace stateyard::cli
