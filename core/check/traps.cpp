#include "core/check/traps.h"

#include "core/explore/trace_builder.h"

#include <numeric>

namespace stateyard::check {

using explore::Situation;
using explore::SituationFlags;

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

Traps::Traps(const Machine& machine, const explore::Exploration& exploration)
    : exploration_(exploration), inEnding_(exploration.size()) {
    const explore::InstrumentedMachine& instrumented = exploration.instrumented();
    for (std::uint32_t state = 1; state < instrumented.sources.states.size(); ++state) {
        if (machine[instrumented.sources.states[state]].isEnding)
            endings_.emplace_back(state);
    }
    const bool hasEnding = !endings_.empty();
    hasEnd_ = hasEnding || canFinish(instrumented.tables());
    for (Situation situation = 1; hasEnding && situation < exploration.size(); ++situation)
        inEnding_[situation] =
            std::ranges::any_of(explore::leavesIn(instrumented, exploration.wordsOf(situation)),
                                [&](StateId leaf) { return isInEnding(machine, instrumented.sources[leaf]); });
}

SituationFlags Traps::flagsOf(Situation situation) const {
    SituationFlags flags = exploration_.traits(situation);
    flags.isFinished = flags.isFinished || inEnding_[situation];
    return flags;
}

// Anything may hold of a situation that was not expanded.
Traps::Set Traps::where(const std::function<bool(SituationFlags)>& holds) const {
    Set set(exploration_.size(), true);
    for (Situation situation = 0; situation < exploration_.expanded(); ++situation)
        set[situation] = holds(flagsOf(situation));
    return set;
}

void Traps::addAllThatLeadTo(Set& set) {
    if (std::find(set.begin(), set.end(), false) == set.end())
        return;
    if (firstPredecessor_.empty()) {
        firstPredecessor_.resize(std::size_t{exploration_.size()} + 1);
        const auto forEachEdge = [this](auto visit) {
            for (Situation from = 0; from < exploration_.expanded(); ++from) {
                for (const Situation to : exploration_.successors(from))
                    visit(from, to);
            }
        };
        forEachEdge([this](Situation, Situation to) { ++firstPredecessor_[to]; });
        std::partial_sum(firstPredecessor_.begin(), firstPredecessor_.end(), firstPredecessor_.begin());
        predecessors_.resize(firstPredecessor_.back());
        forEachEdge([this](Situation from, Situation to) { predecessors_[--firstPredecessor_[to]] = from; });
    }
    std::vector<Situation> waiting;
    for (Situation situation = 0; situation < exploration_.size(); ++situation) {
        if (set[situation])
            waiting.push_back(situation);
    }
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        for (std::uint32_t edge = firstPredecessor_[waiting[next]]; edge < firstPredecessor_[waiting[next] + 1];
             ++edge) {
            if (!set[predecessors_[edge]]) {
                set[predecessors_[edge]] = true;
                waiting.push_back(predecessors_[edge]);
            }
        }
    }
}

// The first situation is the machine before its start, where nobody is stuck.
Traps::Set Traps::restOf(Set set) const {
    for (Situation situation = 0; situation < exploration_.size(); ++situation)
        set[situation] = situation > 0 && !set[situation] && !flagsOf(situation).isFinished;
    return set;
}

Traps::Stuck Traps::cutOffFrom(std::optional<StateId> requiredState) {
    Set hopeful =
        where([&](SituationFlags traits) { return traits.loopsForEver || (traits.isFinished && !requiredState); });
    // Passing through counts.
    for (const StateId goal : requiredState ? std::vector{*requiredState} : endings_) {
        if (!exploration_.seen().requiredStates.contains(goal))
            continue;
        for (const Situation near : exploration_.seen().requiredStates.at(goal))
            hopeful[near] = true;
    }
    addAllThatLeadTo(hopeful);
    Set open = where([](SituationFlags traits) { return traits.isInexact; });
    for (Situation situation = 0; situation < exploration_.size(); ++situation)
        open[situation] = open[situation] || hopeful[situation];
    addAllThatLeadTo(open);
    Stuck stuck{restOf(open), restOf(hopeful)};
    for (Situation situation = 0; situation < exploration_.size(); ++situation)
        stuck.suspected[situation] = stuck.suspected[situation] && !stuck.proved[situation];
    return stuck;
}

Traps::Set Traps::deadEnds() {
    Set alive = where([](SituationFlags traits) { return traits.changes || traits.isInexact || traits.isFinished; });
    addAllThatLeadTo(alive);
    return restOf(alive);
}

} // namespace stateyard::check
