#include "core/simulate/weighted_outcomes.h"

namespace stateyard::simulate {
namespace {

command::Choose::Number numberOf(const vm::Tables& tables, std::uint32_t transition) {
    const auto first = std::ranges::lower_bound(tables.transitions, tables.transitions[transition].source, {},
                                                &vm::Transition::source);
    return command::Choose::Number{transition + 1 - static_cast<std::uint32_t>(first - tables.transitions.begin())};
}

} // namespace

bool isNamedBy(const vm::Tables& tables, std::uint32_t transition, const command::Choose& choose) {
    if (const auto* target = std::get_if<StateId>(&choose.wanted))
        return std::ranges::count(tables.transitions[transition].targets.of(tables.lists), indexOf(*target)) > 0;
    return std::get<command::Choose::Number>(choose.wanted) == numberOf(tables, transition);
}

command::Choose commandToChoose(const vm::Tables& tables, std::uint32_t transition) {
    const vm::Transition& row = tables.transitions[transition];
    for (const std::uint32_t target : row.targets.of(tables.lists)) {
        const command::Choose byTarget{StateId{target}};
        const auto isNamed = [&](std::uint32_t one) { return isNamedBy(tables, one, byTarget); };
        if (std::ranges::count_if(row.alternatives.of(tables.lists), isNamed) == 1)
            return byTarget;
    }
    return {numberOf(tables, transition)};
}

} // namespace stateyard::simulate
