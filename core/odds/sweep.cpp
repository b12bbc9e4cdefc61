#include "core/odds/sweep.h"

#include "core/compile/compiler.h"
#include "core/support/number_text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace stateyard::odds {

Expected<Sweep, std::string> Sweep::of(std::string variable, double first, double last, double step) {
    constexpr double mostValues = 1000;
    if (last < first)
        return std::string("the last value must not be below the first");
    if (step <= 0 || (last - first) / step > mostValues)
        return std::string(
            "the step must be above zero, and fit at most 1,000 times between the first and the last value");
    Sweep sweep{std::move(variable), {}};
    // So that steps of 0.1 give 0.3, and do not miss the end.
    for (int count = 0; count <= (last - first) / step + 1e-9; ++count)
        sweep.values.push_back(numberIn(fmt::format("{:.14g}", first + count * step)).value_or(last));
    return sweep;
}

Expected<Sweep, std::string> Sweep::read(std::string_view text) {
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
    return of(std::string(trimmed(text.substr(0, equals))), *first, *last, *step);
}

bool canBeSwept(const Variable& variable) {
    return !variable.input && variable.type.collection == Collection::None && variable.type.isNumber();
}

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
    if (!canBeSwept(variables[position]))
        return quote(sweep.variable) +
               " cannot be swept; give a constant or another single number that is not an input";
    const auto [least, most] = std::pair(variables[position].min, variables[position].max);
    if (least && sweep.values.front() < *least)
        return fmt::format("{} has a min of {}, so the sweep cannot begin at {}", quote(sweep.variable), *least,
                           sweep.values.front());
    if (most && sweep.values.back() > *most)
        return fmt::format("{} has a max of {}, so the sweep cannot go up to {}", quote(sweep.variable), *most,
                           sweep.values.back());
    std::vector<Machine> all;
    for (const double value : sweep.values) {
        all.emplace_back(machine).declarations.variables[position].initial = value;
        if (const compile::Compilation compilation = compile::compile(all.back()); !compilation.program)
            return fmt::format("with {} = {}: {}", sweep.variable, value, compilation.problems.front().message);
    }
    return all;
}

Expected<std::vector<Odds>, std::string> oddsOfEach(std::span<const Machine> machines, const Query& query,
                                                    const explore::SearchControl& control) {
    const explore::Deadline end = control.end();
    std::vector<Odds> results;
    for (const Machine& machine : machines) {
        const double share = 1 / static_cast<double>(machines.size() - results.size());
        const auto result =
            control.cancelled.stop_requested() ? Odds() : oddsOf(machine, query, control.part(end, share));
        if (!result)
            return result.error();
        results.push_back(*result);
    }
    return results;
}

} // namespace stateyard::odds
