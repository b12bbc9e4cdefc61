#include "core/check/trap_explanation.h"

#include "core/explore/trace_builder.h"
#include "runtime/vm/collections.h"

namespace stateyard::check {
namespace {

using explore::Exploration;
using explore::Situation;

// The nearest to the start. More would take longer than the search did.
constexpr Situation mostSituationsCompared = 50'000;

// The nearest first.
std::vector<Situation> situationsReachedFrom(const Exploration& exploration, Situation first) {
    std::vector<bool> isQueued(exploration.size());
    std::vector<Situation> queue{first};
    isQueued[first] = true;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Situation successor : exploration.graph().successors(queue[next])) {
            if (!isQueued[successor])
                queue.push_back(successor);
            isQueued[successor] = true;
        }
    }
    return queue;
}

std::vector<StateId> leavesReachedFrom(const Exploration& exploration, Situation first) {
    std::vector<StateId> reached;
    std::set<StateId> known;
    for (const Situation situation : situationsReachedFrom(exploration, first))
        std::ranges::copy_if(explore::leavesIn(exploration.instrumented(), exploration.wordsOf(situation)),
                             std::back_inserter(reached), [&](StateId leaf) { return known.insert(leaf).second; });
    return reached;
}

} // namespace

TrapExplanation differencesOf(const explore::InstrumentedMachine& instrumented, std::span<const vm::Word> stuck,
                              std::span<const vm::Word> other) {
    const vm::Tables& tables = instrumented.tables();
    TrapExplanation differences;
    std::ranges::set_difference(explore::leavesIn(instrumented, stuck), explore::leavesIn(instrumented, other),
                                std::back_inserter(differences.leaves));
    std::vector<vm::Word> held(stuck.begin(), stuck.end());
    std::vector<vm::Word> otherHeld(other.begin(), other.end());
    saturate(tables, instrumented.counters, held.data());
    saturate(tables, instrumented.counters, otherHeld.data());
    std::ranges::copy_if(instrumented.kept, std::back_inserter(differences.variables), [&](VariableId variable) {
        const vm::Cell& cell = tables.variables[indexOf(variable)];
        return !std::equal(&held[cell.offset], &held[cell.offset] + vm::wordsFor(cell, tables.layout),
                           &otherHeld[cell.offset]);
    });
    return differences;
}

TrapExplanation explainTrap(const Exploration& exploration, const Traps::Set& trap, std::span<const vm::Word> stuck,
                            Situation before) {
    const explore::InstrumentedMachine& instrumented = exploration.instrumented();
    const std::vector<StateId> leaves = explore::leavesIn(instrumented, stuck);
    std::optional<TrapExplanation> best;
    const auto compareWith = [&](Situation situation) {
        TrapExplanation differences = differencesOf(instrumented, stuck, exploration.wordsOf(situation));
        const auto sizeOf = [](const TrapExplanation& one) {
            return std::pair(one.leaves.size(), one.variables.size());
        };
        if (!best || sizeOf(differences) < sizeOf(*best))
            best = std::move(differences);
    };
    if (before == 0)
        return {leaves, instrumented.kept};
    compareWith(before);
    for (Situation situation = 1; situation < std::min(exploration.expanded(), mostSituationsCompared); ++situation) {
        if (!trap[situation])
            compareWith(situation);
    }
    return std::move(*best);
}

std::optional<StateId> firstStateLost(const Exploration& exploration, Situation before,
                                      std::span<const vm::Word> after) {
    const explore::InstrumentedMachine& instrumented = exploration.instrumented();
    if (!instrumented.sources.expansion || before == 0 || exploration.expanded() < exploration.size() ||
        !exploration.graph().hasAllEdges() || exploration.isPastDeadline())
        return std::nullopt;
    const Situation stuck = exploration.find(after.data());
    if (stuck == explore::noSituation)
        return std::nullopt;
    const std::vector<StateId> now = explore::leavesIn(instrumented, exploration.wordsOf(before));
    const std::vector<StateId> left = leavesReachedFrom(exploration, stuck);
    for (const StateId leaf : leavesReachedFrom(exploration, before)) {
        if (std::ranges::count(left, leaf) == 0 && std::ranges::count(now, leaf) == 0)
            return instrumented.tables().states[indexOf(leaf)].parent == 0 ? std::nullopt : std::optional(leaf);
    }
    return std::nullopt;
}

} // namespace stateyard::check
