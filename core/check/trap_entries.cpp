#include "core/check/trap_entries.h"

#include <ranges>

namespace stateyard::check {
namespace {

using namespace explore;

// A large trap has very many entries, and nearly all are alike.
constexpr std::size_t mostSituationsTried = 20'000;

bool writesWhatMatters(const InstrumentedMachine& instrumented, std::uint32_t code) {
    return anyNode(codeOf(*instrumented.tables().designersCode, code), [&](const ir::Node& node) {
        return node.writesVariable() && std::ranges::count(instrumented.kept, VariableId{node.symbol}) > 0;
    });
}

Traps::Set withEdgeInto(const Exploration& exploration, const Traps::Set& trap) {
    Traps::Set set(exploration.size());
    exploration.graph().forEachEdge([&](Situation from, Situation to) { set[from] = set[from] || trap[to]; });
    return set;
}

Element causeOf(const InstrumentedMachine& instrumented, const Branch& branch) {
    return branch.move.kind == Move::Kind::Start ? rootState : check::causeOf(instrumented, branch.taken);
}

} // namespace

Element causeOf(const InstrumentedMachine& instrumented, std::span<const TransitionId> taken) {
    if (taken.empty())
        return rootState;
    return instrumented.sources[std::ranges::max(taken | std::views::reverse, {}, [&](TransitionId id) {
        const vm::Transition& transition = instrumented.tables().transitions[indexOf(id)];
        return std::pair(writesWhatMatters(instrumented, transition.action), transition.targets.count > 0);
    })];
}

TrapEntries findTrapEntries(TraceBuilder& traceBuilder, const Traps::Set& trap, const Traps::Set& around,
                            std::size_t most) {
    const Exploration& exploration = traceBuilder.exploration();
    TrapEntries trapEntries;
    if (std::find(trap.begin(), trap.end(), true) == trap.end())
        return trapEntries;
    std::set<std::pair<Element, StateId>> kinds;
    const auto add = [&](const Element& cause, StateId entered, const std::function<TraceStep()>& traceStep) {
        const bool isNew = kinds.emplace(cause, entered).second;
        trapEntries.hasMore = kinds.size() > most;
        if (isNew && !trapEntries.hasMore)
            trapEntries.found.emplace_back(cause, traceStep());
    };
    const auto isIn = [&](Situation situation) { return situation != noSituation && trap[situation]; };
    const Traps::Set leadsIn = withEdgeInto(exploration, trap);
    std::size_t tried = 0;
    for (Situation from = 0; from < exploration.expanded() && !trapEntries.hasMore; ++from) {
        if (trap[from] || around[from] || !leadsIn[from])
            continue;
        traceBuilder.forEachBranch(from, [&](const Branch& branch) {
            const Situation to = exploration.find(branch.after);
            const auto traceStep = [&] {
                return traceBuilder.stepLike(from, branch, [&exploration, to, taken = branch.taken](const Branch& one) {
                    return one.taken == taken && exploration.find(one.after) == to;
                });
            };
            if (isIn(to))
                add(causeOf(exploration.instrumented(), branch),
                    branch.entered.empty() ? StateId{} : branch.entered.back(), traceStep);
            return !trapEntries.hasMore;
        });
        if (isIn(exploration.afterTick(from)))
            add(rootState, {}, [from] { return TraceStep{from}; });
        trapEntries.hasMore = trapEntries.hasMore || ++tried == mostSituationsTried || exploration.isPastDeadline();
    }
    trapEntries.hasMore = trapEntries.hasMore || (tried > 0 && !exploration.graph().hasAllEdges());
    return trapEntries;
}

} // namespace stateyard::check
