// How a player plays, and the exact odds of that.
#pragma once

#include "core/odds/odds.h"
#include "core/odds/play_graph.h"

namespace stateyard::odds {

class Policy {
public:
    Policy(const PlayGraph& graph, Player player, const std::function<bool()>& mustStop);

    // It improves the policy until it is the best, or the worst. Nothing, if it had to stop.
    std::optional<Odds> solve();

    bool canArrive(std::uint32_t node) const { return canArrive_[node]; }
    // Calls `visit` with each edge that is taken from there, and its chance.
    template <typename Visit>
    void forEachEdge(std::uint32_t node, Visit visit) const {
        if (chosen_[node] != vm::none)
            return visit(graph_.nodes[node].edges[chosen_[node]], 1.0);
        for (const PlayGraph::Edge& edge : graph_.nodes[node].edges)
            visit(edge, edge.chance);
    }

private:
    using Values = std::vector<double>; // by node

    void findWhoCanArrive();
    bool evaluate();
    template <typename IsBetter>
    bool improve(IsBetter isBetter);

    const PlayGraph& graph_;
    Player player_;
    const std::function<bool()>& mustStop_;
    std::vector<bool> canArrive_;
    std::vector<std::uint32_t> chosen_; // by node: the position of an edge, or none to leave it to chance
    Values chances_;
    // Summed over the runs that arrive, each with its chance.
    Values moves_;
    Values seconds_;
};

} // namespace stateyard::odds
