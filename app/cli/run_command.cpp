#include "app/cli/run_command.h"

#include "app/cli/json_output.h"
#include "app/cli/open_machine.h"
#include "core/format/machine_file.h"
#include "core/simulate/literals.h"
#include "core/simulate/scenario.h"
#include "core/simulate/simulation.h"
#include "core/support/text.h"
#include "core/support/utf8.h"
#include "runtime/vm/private_access.h"

#include <iostream>
#include <sstream>

namespace stateyard::cli {
namespace {

class Player {
public:
    Player(std::shared_ptr<const Program> program, const RunOptions& options, const Console& console,
           std::string scenarioName)
        : options_(options), console_(console), scenarioName_(std::move(scenarioName)),
          simulation_(std::move(program), [this](const simulate::Report& report) { print(report); }) {
        if (options.seed)
            simulation_.apply(simulate::command::Seed{*options.seed});
    }

    // Line by line, so that a person or a program can feed it as it goes.
    ExitStatus play(std::istream& scenario) {
        simulate::ScenarioReader reader(simulation_.program());
        for (std::string text; simulate::nextScenarioLine(scenario, text);) {
            ++lineNumber_;
            const auto line = reader.read(text);
            if (!line) {
                message("error", line.error());
                return BadInput;
            }
            if (line->command)
                perform(*line->command, trimmed(text));
            for (const std::string& note : line->notes)
                message("note", note);
        }
        ensureStarted();
        return failed_ ? Failed : Fine;
    }

private:
    void perform(const simulate::Command& command, std::string_view text) {
        if (simulate::needsStart(command))
            ensureStarted();
        if (options_.seed && std::holds_alternative<simulate::command::Seed>(command))
            return;
        const Outcome outcome = simulation_.apply(command);
        const bool sent = std::holds_alternative<simulate::command::Send>(command);
        if (sent || std::holds_alternative<simulate::command::Wait>(command) ||
            std::holds_alternative<simulate::command::Set>(command))
            printStatus(text, sent && outcome == Outcome::Ignored);
        else if (std::holds_alternative<simulate::command::Restore>(command))
            printStatus("restore", false);
    }

    void ensureStarted() {
        if (simulation_.instance().isStarted())
            return;
        starting_ = true;
        simulation_.start();
        starting_ = false;
        printStatus("start", false);
    }

    void printStatus(std::string_view cause, bool ignored) {
        const Instance& instance = simulation_.instance();
        if (options_.json) {
            console_.out << jsonOf(instance) << '\n' << std::flush;
            return;
        }
        console_.out << cause << "  ->  " << simulation_.activePaths();
        const vm::Tables& tables = vm::tablesOf(simulation_.program());
        shown_.resize(tables.variables.size());
        for (std::uint32_t variable = 0; variable < shown_.size(); ++variable) {
            const std::string value = simulate::scenarioText(tables, tables.variables[variable],
                                                             simulate::valueIn(instance, VariableId{variable}));
            if (std::exchange(shown_[variable], value) != value)
                console_.out << "  " << simulation_.program().name(VariableId{variable}) << '=' << value;
        }
        console_.out << (ignored ? "  (ignored)" : "") << (instance.isFinished() ? "  (finished)" : "") << '\n'
                     << std::flush;
    }

    void print(const simulate::Report& report) {
        failed_ = failed_ || report.isFailure();
        if (report.isFailure())
            message("error", report.text);
        else
            console_.errors << (report.kind == simulate::Report::Kind::Log ? "log: " : "call: ") << report.text << '\n';
    }

    void message(std::string_view severity, std::string_view text) {
        if (starting_)
            console_.errors << "at the start: ";
        else
            console_.errors << scenarioName_ << ':' << lineNumber_ << ": ";
        console_.errors << severity << ": " << text << '\n';
    }

    const RunOptions& options_;
    const Console& console_;
    std::string scenarioName_;
    simulate::Simulation simulation_;
    std::vector<std::string> shown_; // each variable as last printed
    std::size_t lineNumber_ = 0;
    bool starting_ = false;
    bool failed_ = false;
};

} // namespace

ExitStatus runCommand(const RunOptions& options, const Console& console) {
    const auto program = openToRun(options.machine, console.errors).compilation.program;
    if (!program)
        return BadInput;
    if (!options.scenario)
        return Player(program, options, console, "<input>").play(console.in);
    const auto text = format::readTextFile(*options.scenario);
    if (!text) {
        console.errors << format::describe(utf8Of(*options.scenario), text.error()) << '\n';
        return BadInput;
    }
    std::istringstream scenario(*text);
    return Player(program, options, console, utf8Of(*options.scenario)).play(scenario);
}

} // namespace stateyard::cli
