#include "app/cli/odds_command.h"

#include "app/cli/json_output.h"
#include "core/odds/odds_text.h"

#include <fmt/format.h>

#include <ostream>

namespace stateyard::cli {
namespace {

void printResults(const std::vector<odds::Odds>& results, const std::optional<odds::Sweep>& sweep, std::ostream& out) {
    explore::Completeness notes;
    for (std::size_t position = 0; position < results.size(); ++position) {
        out << (sweep ? fmt::format("{} = {}: ", sweep->variable, sweep->values[position]) : "")
            << odds::sentencesOn(results[position]) << '\n';
        notes.addLimitation(results[position].whySampled);
    }
    for (const std::string& note : notes.limitations)
        out << "  " << note << '\n';
}

} // namespace

ExitStatus oddsCommand(const SearchOptions& search, const OddsOptions& options, const Console& console) {
    const OpenedMachine opened = openToRun(search.machine, console.errors);
    const auto target = opened.compilation.program ? targetOf(search, opened, console.errors) : std::nullopt;
    if (!target)
        return BadInput;
    const auto machines =
        options.sweep ? odds::variantsOf(opened.machine, *options.sweep) : std::vector{opened.machine};
    if (!machines) {
        console.errors << "--sweep: error: " << machines.error() << '\n';
        return BadInput;
    }
    const auto results =
        odds::oddsOfEach(*machines, {*target, options.player, options.runs}, controlFor(search, console.errors));
    if (!results) {
        console.errors << (search.state ? "--to" : "--until") << ": error: " << results.error() << '\n';
        return BadInput;
    }
    if (!search.json)
        printResults(*results, options.sweep, console.out);
    else
        console.out << (options.sweep ? jsonOf(options.sweep->values, *results) : jsonOf(results->front())) << '\n';
    return std::ranges::all_of(*results, &odds::Odds::isKnown) ? Fine : Undecided;
}

} // namespace stateyard::cli
