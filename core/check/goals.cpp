#include "core/check/goals.h"

#include "core/support/text.h"

namespace stateyard::check {

bool canFinish(const vm::Tables& tables, std::uint32_t state) {
    const bool isParallel = tables.states[state].shape == vm::Shape::Parallel;
    for (std::uint32_t child = state + 1; child < tables.states[state].end; child = tables.states[child].end) {
        if (isParallel && !tables.states[child].isHistory() && !canFinish(tables, child))
            return false;
        if (!isParallel && tables.states[child].shape == vm::Shape::Final)
            return true;
    }
    return isParallel;
}

bool isInEnding(const Machine& machine, StateHandle state) {
    return state != rootState && (machine[state].isEnding || isInEnding(machine, machine[state].parent));
}

Goals::Goals(const Machine& machine, const explore::InstrumentedMachine& instrumented) : tables(instrumented.tables()) {
    for (std::uint32_t position = 0; position < instrumented.sources.states.size(); ++position) {
        const State& state = machine[instrumented.sources.states[position]];
        const StateId id{position};
        if (state.silenced.contains(LintRule::DeadEnd))
            acceptedEnds.push_back(id);
        if (position == 0 || state.isHistory())
            continue;
        if (state.isEnding)
            endings.push_back(id);
        if (state.staysReachable)
            all.push_back({id, {id}, quote(instrumented.program->path(id))});
    }
    if (all.empty() && (canFinish(tables) || !endings.empty()))
        all.push_back({std::nullopt, endings, canFinish(tables) ? "a final state" : "an ending"});
}

bool Goals::isInAny(std::span<const StateId> states, const vm::Word* words) const {
    return words[vm::Layout::status] != vm::Unstarted && std::ranges::any_of(states, [&](StateId state) {
               return tables.isActive(indexOf(state), words + vm::Layout::firstLane);
           });
}

bool Goals::isOver(const vm::Word* words) const {
    return words[vm::Layout::status] == vm::Finished || isInAny(endings, words);
}

bool Goals::isAt(const Goal& goal, const vm::Word* words) const {
    return goal.required ? isInAny(goal.states, words) : isOver(words);
}

std::vector<StateId> Goals::states() const {
    std::vector<StateId> states;
    for (const Goal& goal : all)
        states.insert(states.end(), goal.states.begin(), goal.states.end());
    return states;
}

} // namespace stateyard::check
