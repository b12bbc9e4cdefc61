#include "core/odds/heat_map.h"

#include "core/odds/sampling.h"

#include <utility>

namespace stateyard::odds {
namespace {

using Chances = std::map<StateId, double>;

std::optional<Chances> solveEach(PlayGraph graph, Player player, const std::function<bool()>& mustStop) {
    Chances chances;
    for (const auto& [state, entries] : graph.entries) {
        std::vector<std::uint32_t> next;
        for (const std::uint32_t node : entries)
            next.push_back(std::exchange(graph.nodes[node].edges.front().to, PlayGraph::target));
        const std::optional<Odds> odds = mustStop() ? std::nullopt : Policy(graph, player, mustStop).solve();
        if (!odds)
            return std::nullopt;
        chances[state] = odds->probability;
        for (std::size_t position = 0; position < entries.size(); ++position)
            graph.nodes[entries[position]].edges.front().to = next[position];
    }
    return chances;
}

} // namespace

HeatMap heatMapOf(const Machine& machine, Player player, const explore::SearchControl& control) {
    constexpr std::size_t runs = 10'000;
    const explore::Deadline end = control.end();
    const bool isRandom = player == Player::Random;
    const Machine plain = check::puzzleOf(machine, rootState)->machine;
    const explore::InstrumentedMachine instrumented = *explore::instrument(plain, {.keepsEveryInt = true});
    const compile::SourceMap& sources = instrumented.sources;
    std::vector<StateId> own;
    for (std::uint32_t state = 1; state < sources.states.size(); ++state) {
        if (!sources.isPasted(sources.states[state]) && !instrumented.tables().states[state].isHistory())
            own.emplace_back(state);
    }
    auto graph = playGraphOf(instrumented, {.notedStates = own, .timesMoves = !isRandom},
                             control.part(end, isRandom ? 0.3 : 0.5));
    std::optional<Chances> chances =
        graph ? solveEach(std::move(*graph), player, control.part(end, isRandom ? 0.5 : 1).stopCondition())
              : std::nullopt;
    HeatMap map;
    if (!chances && isRandom) {
        Visits visits = sampleVisits(instrumented, own, runs, control.part(end, 1).stopCondition());
        map.runs = visits.runs;
        map.unendedRuns = visits.unendedRuns;
        chances = visits.runs > 0 ? std::optional(std::move(visits.shares)) : std::nullopt;
    }
    for (const StateId state : chances ? own : std::vector<StateId>())
        map.chances[sources[state]] = (*chances)[state];
    return map;
}

} // namespace stateyard::odds
