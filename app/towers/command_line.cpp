#include "app/towers/command_line.h"

#include "core/files/atomic_write.h"
#include "core/support/utf8.h"
#include "samples/tower-defense/play/campaign_window.h"
#include "samples/tower-defense/study/charts.h"
#include "samples/tower-defense/study/report.h"
#include "samples/tower-defense/world/game_data.h"

#include <CLI/CLI.hpp>
#include <boost/dll/runtime_symbol_info.hpp>

namespace stateyard::towers {
namespace {

struct Options {
    std::string folder =
        utf8Of(boost::dll::program_location().parent_path().parent_path() / "share/stateyard/samples/tower-defense");
    std::optional<std::string> output;
    int seeds = Study::defaultSeeds;
    bool json = false;
};

// On one line with no going back, so that it reads the same in a log.
Progress showingOn(std::ostream& errors) {
    return [&errors](std::size_t done, std::size_t all) {
        if (done * 10 / all != (done - 1) * 10 / all)
            errors << done * 10 / all * 10 << " %" << (done == all ? '\n' : ' ') << std::flush;
    };
}

bool writeResults(const Study& study, const std::filesystem::path& folder, std::ostream& errors) {
    std::vector<std::pair<std::string, std::string>> files{{"results.csv", studyAsCsv(study)}};
    for (const auto& [file, explanation, chart] : chartsOf(study))
        files.emplace_back(file, drawAsSvg(chart));
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    for (const auto& [name, text] : files) {
        if (const std::error_code error = failure ? failure : files::replaceFileAtomically(folder / name, text)) {
            errors << utf8Of(folder / name) << ": error: it could not be written: " << error.message() << '\n';
            return false;
        }
    }
    errors << "Wrote results.csv and " << files.size() - 1 << " charts to " << utf8Of(folder) << '\n';
    return true;
}

ExitStatus studyCommand(BattleRunner& runner, const UnitStats& statistics, const Options& options,
                        const Console& console) {
    const auto study = runStudy(runner, statistics, options.seeds);
    if (!study) {
        console.errors << '\n' << study.error() << '\n';
        return Failed;
    }
    console.out << (options.json ? studyAsJson(*study) : studyAsTables(*study));
    if (options.json && !options.output)
        return Fine;
    return writeResults(*study, options.output.value_or("tower-defense-study"), console.errors) ? Fine : BadInput;
}

ExitStatus fitCommand(BattleRunner& runner, const UnitStats& statistics, const Console& console) {
    const auto settings = fit(runner, statistics, settingsToTry(statistics.assumptions));
    if (!settings) {
        console.errors << '\n' << settings.error() << '\n';
        return Failed;
    }
    console.out << fitAsTable(*settings);
    return Fine;
}

ExitStatus parseAndRun(std::span<const char* const> arguments, const Console& console) {
    CLI::App app("Compares a flat tower with a hierarchical one, after Fauzi and others (2019).", "tower-defense");
    app.allow_windows_style_options(false); // a path may begin with a slash
    app.set_version_flag("--version", "tower-defense " STATEYARD_VERSION);
    app.footer("Exit status: 0 fine, 1 a run-time error in a machine, 2 bad input or usage.");
    app.require_subcommand(0, 1);

    Options options;
    CLI::App* study = app.add_subcommand("study", "Fight every scenario, and print the results beside the paper's");
    app.add_subcommand("fit", "Try settings of what the paper leaves out against its flat figures");
#ifdef STATEYARD_WITH_QT
    const CLI::App* play = app.add_subcommand("play", "Play wave after wave in a window, with the live link on");
#endif
    for (CLI::App* command : app.get_subcommands({}))
        command->add_option("FOLDER", options.folder,
                            "The three machines and statistics.json; by default the sample's");
    study
        ->add_option("-o,--output", options.output,
                     "Where to write the CSV and the charts; by default tower-defense-study, or with --json nowhere")
        ->type_name("FOLDER");
    study->add_option("--seeds", options.seeds, "How many times to fight each scenario")
        ->capture_default_str()
        ->check(CLI::Range(1, 999));
    study->add_flag("--json", options.json, "Print the rows as JSON");
    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::ParseError& error) {
        return app.exit(error, console.out, console.errors) == 0 ? Fine : BadInput;
    }
    if (app.get_subcommands().empty()) {
        console.errors << app.help();
        return BadInput;
    }
    auto game = loadGame(options.folder);
    if (!game) {
        console.errors << game.error() << '\n';
        return BadInput;
    }
#ifdef STATEYARD_WITH_QT
    if (play->parsed()) {
        playInWindow(std::move(*game), console.errors);
        return Fine;
    }
#endif
    console.errors << "Fighting with the files in " << options.folder << '\n';
    BattleRunner runner(*game->machines, showingOn(console.errors), {});
    return study->parsed() ? studyCommand(runner, game->statistics, options, console)
                           : fitCommand(runner, game->statistics, console);
}

} // namespace

ExitStatus runCommandLine(std::span<const char* const> arguments, const Console& console) {
    return console.finish(parseAndRun(arguments, console));
}

} // namespace stateyard::towers
