#include "runtime/save/configuration.h"

namespace stateyard::save {

bool Configuration::add(std::uint32_t state) {
    std::uint32_t known = state;
    while (!states_.contains(known))
        known = tables_.states[known].parent;
    if (known != state && tables_.states[known].shape == vm::Shape::Compound && childOf(known) != vm::none)
        return false;
    for (; state != known; state = tables_.states[state].parent)
        states_.insert(state);
    return true;
}

std::uint32_t Configuration::childOf(std::uint32_t state) const {
    const auto next = states_.upper_bound(state);
    return next != states_.end() && tables_.contains(state, *next) ? *next : vm::none;
}

void Configuration::writeLanes(vm::Word* lanes) const {
    for (const std::uint32_t state : states_)
        lanes[tables_.states[state].lane - tables_.states[top_].lane] = state;
}

void Configuration::completeInside(std::uint32_t state) {
    const vm::State& row = tables_.states[state];
    if (row.shape != vm::Shape::Compound && row.shape != vm::Shape::Parallel)
        return;
    if (childOf(state) == vm::none)
        addInitial(state);
    if (row.shape == vm::Shape::Compound) {
        completeInside(childOf(state));
        return;
    }
    for (std::uint32_t region = state + 1; region < row.end; region = tables_.states[region].end) {
        if (!tables_.states[region].isHistory()) {
            states_.insert(region);
            completeInside(region);
        }
    }
}

void Configuration::addInitial(std::uint32_t state) {
    for (const std::uint32_t start : tables_.states[state].initial.of(tables_.lists)) {
        if (tables_.states[start].isHistory())
            addInitial(start);
        else
            add(start);
    }
}

} // namespace stateyard::save
