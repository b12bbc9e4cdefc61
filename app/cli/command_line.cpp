#include "app/cli/command_line.h"

#include "app/cli/layout_command.h"
#include "app/cli/search_commands.h"
#include "app/cli/test_command.h"
#include "core/simulate/literals.h"

#include <CLI/CLI.hpp>

namespace stateyard {
namespace {

CLI::App* addSearch(CLI::App& app, const std::string& name, const std::string& purpose, SearchOptions& options) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_option("FILE", options.machine, "The machine")->required()->type_name("TEXT");
    command->add_option("--time", options.seconds, "Stop exploring after this long; by default 15")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e6).description(""));
    command->add_option("--memory", options.megabytes, "Stop exploring at this size; by default 500")
        ->type_name("MB")
        ->check(CLI::Range(1, 30'000).description(""));
    command->add_flag("--json", options.json, "Print the result as JSON");
    return command;
}

} // namespace

ExitStatus runCommandLine(std::span<const char* const> arguments, const Console& console) {
    CLI::App app("Runs Stateyard's state machines without a display.", "stateyard");
    app.set_version_flag("--version", "stateyard " STATEYARD_VERSION);
    app.footer("Exit status: 0 fine, 1 a failed expectation, an error found or no solution, 2 bad input or usage.");
    app.require_subcommand(0, 1);

    RunOptions options;
    std::string machine;
    std::optional<std::string> scenario;
    CLI::App* run = app.add_subcommand("run", "Play a scenario on a machine");
    run->add_option("FILE", machine, "The machine")->required();
    run->add_option("SCENARIO", scenario, "Lines such as 'send push' and 'wait 3s'; without it, standard input");
    // CLI11 would read 010 as eight, and a number that is too large as the largest.
    const auto readSeed = [&options](const std::string& text) {
        const auto seed = parseSeed(text);
        if (!seed)
            throw CLI::ValidationError("--seed", seed.error());
        options.seed = *seed;
    };
    run->add_option_function<std::string>("--seed", readSeed,
                                          "Seed the random numbers, in place of the scenario's own seed")
        ->type_name("N");
    run->add_flag("--json", options.json, "Print a line of JSON after the start and each send, wait and set");

    TestOptions testing;
    CLI::App* test = app.add_subcommand("test", "Run the scenarios beside each machine, with coverage");
    test->add_option("PATH", testing.paths, "Machines, or folders to look for them in")->required();
    test->add_option("--junit", testing.junit, "Write a JUnit XML report there too")->type_name("FILE");
    test->add_option("--min-coverage", testing.leastCoverage,
                     "Fail a machine with less of its states or its transitions covered")
        ->type_name("PERCENT")
        ->check(CLI::Range(0.0, 100.0));
    test->add_flag("--json", testing.json, "Print a line of JSON for each machine");

    SearchOptions searching;
    CLI::App* check =
        addSearch(app, "check", "Explore all that can happen, for soft-locks and other faults", searching);
    check->add_flag("--cover", searching.writesCover,
                    "Write NAME.covers-N.scenario beside the machine, taking every transition that can be taken");
    CLI::App* solve = addSearch(app, "solve", "Print the shortest way to a state, as a scenario", searching);
    CLI::Option_group* goal = solve->add_option_group("Where to");
    goal->add_option("--to", searching.state, "Rest in this state")->type_name("STATE");
    goal->add_option("--until", searching.guard, "Rest where this holds")->type_name("GUARD");
    goal->require_option(1);
    solve->add_flag("--all", searching.wantsAll, "Print all of the shortest ways, up to 1,000");

#ifdef STATEYARD_WITH_QT
    std::string output;
    CLI::App* layout = app.add_subcommand("layout", "Lay a machine out, as the editor's Lay out all does");
    layout->add_option("FILE", machine, "The machine")->required();
    layout->add_option("-o,--output", output, "Where to write the result, which may be FILE itself")->required();
#endif

    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::ParseError& error) {
        return app.exit(error, console.out, console.errors) == 0 ? Fine : BadInput;
    }
#ifdef STATEYARD_WITH_QT
    if (layout->parsed())
        return layoutCommand(machine, output, console);
#endif
    if (check->parsed())
        return checkCommand(searching, console);
    if (solve->parsed())
        return solveCommand(searching, console);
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

} // namespace stateyard
