#include "core/lower/context.h"

namespace stateyard::lower {

Node Context::notify(Hook hook, std::uint32_t subject) const {
    const bool isReported = options.reportsStates && subject != 0 && (hook == Hook::OnEnter || hook == Hook::OnExit);
    if (isForSource && !isReported)
        return {};
    return {.op = ir::Op::Notify, .symbol = indexOf(hook), .number = static_cast<double>(subject)};
}

Node Context::notify(Hook hook, const Node& subject) const {
    return isForSource ? Node() : withSymbol(indexOf(hook), make(ir::Op::Notify, ir::voidType, subject));
}

Node Context::text(const std::string& value) {
    const auto [entry, isNew] = texts_.try_emplace(value, static_cast<std::uint32_t>(texts_.size()));
    if (isNew)
        module.texts.push_back(value);
    return withSymbol(entry->second, ir::constant(ir::textType, 0));
}

// A lane goes by the name of the outermost state in it, so that a new region changes one list of numbers.
Node Context::namedLaneOf(std::uint32_t state) {
    const std::uint32_t lane = tables.states[state].lane;
    if (lane == 0)
        return intValue(lane);
    while (tables.states[tables.states[state].parent].lane == lane)
        state = tables.states[state].parent;
    return named({"laneOf", Name::State, state}, lane);
}

Node Context::laneNumbered(std::uint32_t lane) {
    if (!isForSource)
        return intValue(lane);
    const auto first = std::ranges::find(tables.states, lane, &vm::State::lane);
    return namedLaneOf(static_cast<std::uint32_t>(first - tables.states.begin()));
}

Node Context::slotOf(std::uint32_t history) {
    const std::uint32_t slot = tables.states[history].memory - tables.firstHistoryWord();
    return isForSource ? named({"slotOf", Name::State, history}, slot) : intValue(slot);
}

Node Context::named(Name name, std::uint32_t number) {
    const auto [entry, isNew] =
        constants_.try_emplace({name.verb, name.part}, static_cast<std::uint32_t>(constants_.size()));
    if (isNew)
        module.constants.emplace_back(name, number);
    return withSymbol(entry->second, intValue(number));
}

} // namespace stateyard::lower
