#include "app/cli/odds_command.h"

#include "app/cli/json_output.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <ostream>

namespace stateyard::cli {
namespace {

std::optional<double> numberIn(std::string_view text) {
    text = trimmed(text);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && std::isfinite(number) ? std::optional(number)
                                                                                             : std::nullopt;
}

std::string percent(double chance) {
    // It must not read as certain when it is not.
    const std::string text = fmt::format("{:.4g}", 100 * chance);
    return (text == "100" && chance < 1 - 1e-10 ? fmt::format("{:.10g}", 100 * chance) : text) + " %";
}

std::string sentenceOn(const odds::Odds& odds) {
    if (!odds.isKnown())
        return "Undecided.";
    std::string text =
        odds.isExact ? fmt::format("{} (exact).", percent(odds.probability))
                     : fmt::format("About {} ({} to {}, from {} runs).", percent(odds.probability), percent(odds.low),
                                   percent(odds.high), withCommas(static_cast<double>(odds.runs)));
    if (odds.effort)
        text += fmt::format(" Getting there takes {:.4g} {}{} on average.", odds.effort->moves,
                            std::abs(odds.effort->moves - 1) < 5e-5 ? "move" : "moves",
                            odds.effort->seconds > 0 ? fmt::format(" and {:.4g} s", odds.effort->seconds) : "");
    if (odds.unendedRuns > 0)
        text += fmt::format(" {} of the runs did not end.", withCommas(static_cast<double>(odds.unendedRuns)));
    return text;
}

// One for each value of the sweep.
Expected<std::vector<Machine>, std::string> variantsOf(const Machine& machine, const Sweep& sweep) {
    const std::vector<Variable>& variables = machine.declarations.variables;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(variables, sweep.variable, &Variable::name) - variables.begin());
    if (position == variables.size()) {
        Names names;
        std::ranges::transform(variables, std::back_inserter(names),
                               [](const Variable& one) { return std::string_view(one.name); });
        return "the machine has no variable " + quote(sweep.variable) + didYouMean(sweep.variable, names);
    }
    if (variables[position].input || variables[position].type.collection != Collection::None)
        return quote(sweep.variable) +
               " is an input or a collection; give a constant or another number that the machine holds";
    std::vector<Machine> all;
    for (const double value : sweep.values) {
        all.emplace_back(machine).declarations.variables[position].initial = value;
        if (const compile::Compilation compilation = compile::compile(all.back()); !compilation.program)
            return fmt::format("with {} = {}: {}", sweep.variable, value, compilation.problems.front().message);
    }
    return all;
}

void printResults(const std::vector<odds::Odds>& results, const std::optional<Sweep>& sweep, std::ostream& out) {
    explore::Completeness notes;
    for (std::size_t position = 0; position < results.size(); ++position) {
        out << (sweep ? fmt::format("{} = {}: ", sweep->variable, sweep->values[position]) : "")
            << sentenceOn(results[position]) << '\n';
        notes.addLimitation(results[position].whySampled);
    }
    for (const std::string& note : notes.limitations)
        out << "  " << note << '\n';
}

} // namespace

Expected<Sweep, std::string> Sweep::read(std::string_view text) {
    constexpr double mostValues = 1000;
    const std::size_t equals = text.find('=');
    const std::size_t dots = text.find("..");
    const std::size_t colon = std::min(text.rfind(':'), text.size());
    const std::string form = "write NAME=A..B or NAME=A..B:STEP, as in rage=0..100:10";
    if (equals >= dots || dots >= colon)
        return form;
    const auto first = numberIn(text.substr(equals + 1, dots - equals - 1));
    const auto last = numberIn(text.substr(dots + 2, colon - dots - 2));
    const auto step = colon < text.size() ? numberIn(text.substr(colon + 1)) : 1;
    if (!first || !last || !step)
        return form;
    if (*last < *first || *step <= 0 || (*last - *first) / *step > mostValues)
        return std::string(
            "B must not be below A, and the step must be above zero and fit at most 1,000 times between them");
    Sweep sweep{std::string(trimmed(text.substr(0, equals))), {}};
    // So that steps of 0.1 give 0.3, and do not miss the end.
    for (int count = 0; count <= (*last - *first) / *step + 1e-9; ++count)
        sweep.values.push_back(*numberIn(fmt::format("{:.14g}", *first + count * *step)));
    return sweep;
}

ExitStatus oddsCommand(const SearchOptions& search, const OddsOptions& options, const Console& console) {
    const OpenedMachine opened = openToRun(search.machine, console.errors);
    const auto target = opened.compilation.program ? targetOf(search, opened, console.errors) : std::nullopt;
    if (!target)
        return BadInput;
    const auto machines = options.sweep ? variantsOf(opened.machine, *options.sweep) : std::vector{opened.machine};
    if (!machines) {
        console.errors << "--sweep: error: " << machines.error() << '\n';
        return BadInput;
    }
    const explore::SearchControl control = controlFor(search, console.errors);
    const explore::Deadline end = control.end();
    std::vector<odds::Odds> results;
    for (const Machine& machine : *machines) {
        const double share = 1 / static_cast<double>(machines->size() - results.size());
        const auto result = odds::oddsOf(machine, {*target, options.player, options.runs}, control.part(end, share));
        if (!result) {
            console.errors << "--until: error: " << result.error() << '\n';
            return BadInput;
        }
        results.push_back(*result);
    }
    if (!search.json)
        printResults(results, options.sweep, console.out);
    else
        console.out << (options.sweep ? jsonOf(options.sweep->values, results) : jsonOf(results.front())) << '\n';
    return std::ranges::all_of(results, &odds::Odds::isKnown) ? Fine : Undecided;
}

} // namespace stateyard::cli
