#include "core/check/forced_ways.h"

namespace stateyard::check {

using explore::AbstractGraph;
using explore::Situation;
using Choices = AbstractGraph::Choices;

// Gives whether it grew. Most steps lead to a higher number, so it goes backwards.
template <typename Belongs>
bool ForcedWays::grow(Set& set, Belongs belongs) const {
    bool grew = false;
    for (bool goesOn = true; std::exchange(goesOn, false) && !mustStop_();) {
        for (Situation situation = graph_.size(); situation-- > 0;) {
            if (!set[situation] && belongs(graph_.moves(situation)))
                set[situation] = goesOn = grew = true;
        }
    }
    return grew;
}

// If it must stop, the set becomes empty, which claims nothing.
template <typename Belongs>
void ForcedWays::shrink(Set& set, Belongs belongs) const {
    for (bool goesOn = true; std::exchange(goesOn, false);) {
        const bool mustStop = mustStop_();
        for (Situation situation = graph_.size(); situation-- > 0;) {
            if (set[situation] && (mustStop || !belongs(graph_.moves(situation)))) {
                set[situation] = false;
                goesOn = true;
            }
        }
    }
}

auto ForcedWays::leadsTo(const Set& set) const {
    return [this, &set](const Outcome& outcome) { return set[outcome.to] || arrives_(outcome); };
}

ForcedWays::Set ForcedWays::possible() const {
    Set set = there_;
    const auto mayLead = [&](AbstractGraph::Tree tree) {
        return graph_.canForce(tree, Choices::AllFree, leadsTo(set));
    };
    grow(set, [&](const AbstractGraph::Moves& moves) {
        return std::ranges::any_of(moves.acts, mayLead) || std::ranges::any_of(moves.firings, [&](const auto& one) {
                   return mayLead(one.last) || mayLead(one.early);
               });
    });
    return mustStop_() ? Set(set.size(), true) : set;
}

// Timers that fall due together all fire before the player can act again.
ForcedWays::Set ForcedWays::safeWithinAnUpdate(const Set& winning) const {
    Set safe(graph_.size(), true);
    shrink(safe, [&](const AbstractGraph::Moves& moves) {
        return std::ranges::all_of(moves.firings, [&](const AbstractGraph::Firing& firing) {
            return graph_.canForce(firing.last, Choices::AllUnknown, leadsTo(winning)) &&
                   graph_.canForce(firing.early, Choices::AllUnknown, leadsTo(safe));
        });
    });
    return safe;
}

// Other timers may fire first, but a timer that keeps running does fire in the end.
bool ForcedWays::addThoseThatCanWaitFor(std::uint32_t timer, const Set& safe, Set& winning) const {
    const StateId source{graph_.instrumented().tables().transitions[timer].source};
    Set waiting(graph_.size(), true);
    const auto isFine = [&](const AbstractGraph::Firing& firing, AbstractGraph::Tree tree, const Set& good) {
        return graph_.canForce(tree, Choices::AllUnknown, [&](const Outcome& outcome) {
            return leadsTo(good)(outcome) || (firing.timer != timer && waiting[outcome.to] &&
                                              !std::ranges::binary_search(*outcome.entered, source));
        });
    };
    shrink(waiting, [&](const AbstractGraph::Moves& moves) {
        return std::ranges::count(moves.firings, timer, &AbstractGraph::Firing::timer) > 0 &&
               std::ranges::all_of(moves.firings, [&](const AbstractGraph::Firing& firing) {
                   return isFine(firing, firing.last, winning) && isFine(firing, firing.early, safe);
               });
    });
    bool grew = false;
    for (Situation situation = 0; situation < graph_.size(); ++situation) {
        if (waiting[situation] && !winning[situation])
            winning[situation] = grew = true;
    }
    return grew;
}

ForcedWays::Set ForcedWays::sure() const {
    Set winning = there_;
    const auto wins = [&](AbstractGraph::Tree tree) {
        return graph_.canForce(tree, Choices::AsTheyAre, leadsTo(winning));
    };
    for (bool grew = true; std::exchange(grew, false) && !mustStop_();) {
        grow(winning, [&](const AbstractGraph::Moves& moves) {
            return std::ranges::any_of(moves.acts, wins) || (moves.firings.size() == 1 && wins(moves.firings[0].last));
        });
        std::set<std::uint32_t> timers;
        for (Situation situation = 0; situation < graph_.size(); ++situation) {
            for (const AbstractGraph::Firing& firing : graph_.moves(situation).firings) {
                if (!winning[situation] && firing.timer != vm::none)
                    timers.insert(firing.timer);
            }
        }
        const Set safe = timers.empty() ? Set() : safeWithinAnUpdate(winning);
        for (const std::uint32_t timer : timers)
            grew |= addThoseThatCanWaitFor(timer, safe, winning);
    }
    return winning;
}

} // namespace stateyard::check
