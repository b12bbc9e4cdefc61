#include "core/check/brinks.h"

#include <ranges>

namespace stateyard {
namespace {

using namespace explore;

// A large trap has brinks without number, and nearly all are alike.
constexpr std::size_t mostSituationsTried = 20'000;

bool writesWhatMatters(const Subject& subject, std::uint32_t code) {
    return anyNode(codeOf(*subject.tables().designersCode, code), [&](const ir::Node& node) {
        return node.writes(ir::Storage::Variable) && std::ranges::count(subject.kept, VariableId{node.symbol}) > 0;
    });
}

// Of a step's transitions, the last that writes a variable that matters, or else the last that goes anywhere.
std::uint32_t culpritOf(const Subject& subject, const Branch& branch) {
    if (branch.taken.empty() || branch.move.kind == Move::Kind::Start)
        return vm::none;
    return indexOf(std::ranges::max(branch.taken | std::views::reverse, {}, [&](TransitionId id) {
        const vm::Transition& transition = subject.tables().transitions[indexOf(id)];
        return std::pair(writesWhatMatters(subject, transition.action), transition.targets.count > 0);
    }));
}

} // namespace

Brinks brinksOf(Scribe& scribe, const Traps::Set& trap, const Traps::Set& around, std::size_t most) {
    const Exploration& exploration = scribe.exploration();
    Brinks brinks;
    std::set<std::pair<std::uint32_t, StateId>> kinds;
    const auto add = [&](std::uint32_t culprit, StateId entered, const std::function<Hop()>& hop) {
        const bool isNew = kinds.emplace(culprit, entered).second;
        brinks.hasMore = kinds.size() > most;
        if (!isNew || brinks.hasMore)
            return;
        brinks.found.emplace_back(rootState, hop());
        if (culprit != vm::none)
            brinks.found.back().first = exploration.subject().sources.transitions[culprit];
    };
    const auto isIn = [&](Situation situation) { return situation != nowhere && trap[situation]; };
    std::size_t tried = 0;
    for (Situation from = 0; from < exploration.expanded() && !brinks.hasMore; ++from) {
        if (trap[from] || around[from] || std::ranges::none_of(exploration.successors(from), isIn))
            continue;
        scribe.forEachBranch(from, [&](const Branch& branch) {
            const Situation to = exploration.find(branch.after);
            const auto hop = [&] {
                return scribe.hopLike(from, branch, [&exploration, to, taken = branch.taken](const Branch& one) {
                    return one.taken == taken && exploration.find(one.after) == to;
                });
            };
            if (isIn(to))
                add(culpritOf(exploration.subject(), branch),
                    branch.entered.empty() ? StateId{} : branch.entered.back(), hop);
            return !brinks.hasMore;
        });
        if (isIn(exploration.afterTick(from)))
            add(vm::none, {}, [from] { return Hop{from}; });
        brinks.hasMore = brinks.hasMore || ++tried == mostSituationsTried || exploration.isOvertime();
    }
    return brinks;
}

} // namespace stateyard
