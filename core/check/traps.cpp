#include "core/check/traps.h"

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

// Passing through counts.
void Traps::addStatesOf(const Goal& goal, Set& set) const {
    for (const StateId state : goal.states) {
        if (!exploration_.seen().requiredStates.contains(state))
            continue;
        for (const Situation near : exploration_.seen().requiredStates.at(state))
            set[near] = true;
    }
}

Traps::Set Traps::leadingTo(const Goal& goal) {
    Set set(exploration_.size());
    for (Situation situation = 0; !goal.required && situation < exploration_.expanded(); ++situation)
        set[situation] = flagsOf(situation).isFinished;
    addStatesOf(goal, set);
    search_.addAllThatLeadTo(set);
    return set;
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
    addStatesOf(goal, hopeful);
    search_.addAllThatLeadTo(hopeful);
    Set open = where([](SituationFlags traits) { return traits.isInexact; });
    for (Situation situation = 0; situation < exploration_.size(); ++situation)
        open[situation] = open[situation] || hopeful[situation];
    if (open != hopeful)
        search_.addAllThatLeadTo(open);
    Stuck stuck{restOf(open), restOf(hopeful)};
    for (Situation situation = 0; situation < exploration_.size(); ++situation)
        stuck.suspected[situation] = stuck.suspected[situation] && !stuck.proved[situation];
    return stuck;
}

Traps::Set Traps::deadEnds() {
    Set alive = where([](SituationFlags traits) { return traits.changes || traits.isInexact || traits.isFinished; });
    search_.addAllThatLeadTo(alive);
    return restOf(alive);
}

} // namespace stateyard::check
