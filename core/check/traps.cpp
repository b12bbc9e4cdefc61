#include "core/check/traps.h"

#include <numeric>

namespace stateyard::check {

using explore::Situation;
using explore::SituationFlags;

Traps::Traps(const Goals& goals, const explore::Exploration& exploration)
    : exploration_(exploration), inEnding_(exploration.size()) {
    for (Situation situation = 1; !goals.endings.empty() && situation < exploration.size(); ++situation)
        inEnding_[situation] = goals.isOver(exploration.wordsOf(situation).data());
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

Traps::Stuck Traps::cutOffFrom(const Goal& goal) {
    Set hopeful =
        where([&](SituationFlags traits) { return traits.loopsForEver || (traits.isFinished && !goal.required); });
    // Passing through counts.
    for (const StateId state : goal.states) {
        if (!exploration_.seen().requiredStates.contains(state))
            continue;
        for (const Situation near : exploration_.seen().requiredStates.at(state))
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
