#include "core/simulate/inspection.h"

#include "core/support/text.h"
#include "runtime/vm/private_access.h"

namespace stateyard::simulate {
namespace {

std::vector<ValueSlot> slotsFor(const Program& program, const std::vector<vm::Cell>& cells) {
    std::vector<ValueSlot> all;
    all.reserve(cells.size());
    for (const vm::Cell& cell : cells)
        all.emplace_back(program, cell);
    return all;
}

} // namespace

std::vector<std::string> ValueSlot::choices() const {
    return valuesOf(vm::tablesOf(*program_), *cell_);
}

Literal ValueSlot::defaultValue() const {
    return defaultValueOf(vm::tablesOf(*program_), *cell_);
}

Expected<Literal, std::string> ValueSlot::parse(std::string_view text) const {
    auto parsed = parseLiteral(vm::tablesOf(*program_), *cell_, text);
    if (const auto refusal = parsed ? whyOutsideLimits(*parsed) : std::nullopt)
        return *refusal;
    return parsed;
}

const std::vector<std::string>& ValueSlot::keys() const {
    return vm::tablesOf(*program_).enumerations[cell_->keyEnum].values;
}

Expected<Items, std::string> ValueSlot::parseItems(std::string_view text) const {
    const auto parsed = simulate::parseItems(vm::tablesOf(*program_), *cell_, text);
    if (!parsed)
        return parsed.error();
    if (const std::string_view rest = trimmed(text.substr(parsed->length)); !rest.empty())
        return "unexpected " + quote(rest);
    for (const Literal& item : parsed->items) {
        if (const auto refusal = whyOutsideLimits(item))
            return *refusal;
    }
    return parsed->items;
}

std::string ValueSlot::textOf(const Items& items) const {
    return scenarioText(vm::tablesOf(*program_), *cell_, items);
}

std::optional<std::string> ValueSlot::whyOutsideLimits(const Literal& value) const {
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr || cell_->clamp || (*number >= cell_->min && *number <= cell_->max))
        return std::nullopt;
    return quote(name()) +
           (*number < cell_->min ? " cannot be below " + toText(cell_->min) : " cannot be above " + toText(cell_->max));
}

std::vector<ValueSlot> variableSlots(const Program& program) {
    return slotsFor(program, vm::tablesOf(program).variables);
}

std::vector<ValueSlot> fieldSlots(const Program& program, EventId event) {
    return slotsFor(program, vm::tablesOf(program).events[indexOf(event)].fields);
}

std::vector<std::pair<FunctionId, ValueSlot>> resultSlots(const Program& program) {
    std::vector<std::pair<FunctionId, ValueSlot>> results;
    const std::vector<vm::Function>& functions = vm::tablesOf(program).functions;
    for (std::uint32_t position = 0; position < functions.size(); ++position) {
        if (const std::optional<vm::Cell>& result = functions[position].result)
            results.emplace_back(FunctionId{position}, ValueSlot(program, *result));
    }
    return results;
}

ProgramFeatures featuresOf(const Program& program) {
    const vm::Tables& tables = vm::tablesOf(program);
    return {tables.hasUpdateCode, tables.hasEventless, tables.layout.timerList != vm::none,
            tables.layout.random != vm::none};
}

bool isHistoryState(const Program& program, StateId state) {
    return vm::tablesOf(program).states[indexOf(state)].isHistory();
}

std::span<const std::uint32_t> memoryOf(const Instance& instance) {
    return vm::wordsOf(instance);
}

} // namespace stateyard::simulate
