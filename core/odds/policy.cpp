#include "core/odds/policy.h"

#include "core/odds/absorbing_chain.h"

namespace stateyard::odds {

using Edge = PlayGraph::Edge;

Policy::Policy(const PlayGraph& graph, Player player, const std::function<bool()>& mustStop)
    : graph_(graph), player_(player), mustStop_(mustStop), canArrive_(graph.nodes.size()),
      chosen_(graph.nodes.size(), vm::none) {
    findWhoCanArrive();
}

// The worst player arrives only where every choice can. The first policy leads nearer at each node, so it has no loop
// that is never left.
void Policy::findWhoCanArrive() {
    std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> edgesInto(graph_.nodes.size());
    std::vector<std::size_t> needed(graph_.nodes.size(), 1);
    for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
        const PlayGraph::Node& row = graph_.nodes[node];
        for (std::uint32_t position = 0; position < row.edges.size(); ++position)
            edgesInto[row.edges[position].to].emplace_back(node, position);
        if (row.isPlayers && player_ == Player::Worst)
            needed[node] = row.edges.size();
    }
    std::vector<std::uint32_t> found{PlayGraph::target};
    canArrive_[PlayGraph::target] = true;
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const auto& [node, position] : edgesInto[found[next]]) {
            if (canArrive_[node] || --needed[node] > 0)
                continue;
            canArrive_[found.emplace_back(node)] = true;
            if (graph_.nodes[node].isPlayers && player_ != Player::Random)
                chosen_[node] = position;
        }
    }
}

bool Policy::evaluate() {
    std::vector<AbsorbingChain::Row> rows(graph_.nodes.size());
    for (std::uint32_t node = PlayGraph::start; node < rows.size(); ++node) {
        if (!canArrive_[node])
            continue;
        std::map<std::uint32_t, double> next;
        forEachEdge(node, [&](const Edge& edge, double chance) { next[edge.to] += chance; });
        rows[node] = {{next.begin(), next.end()}, 0};
    }
    const AbsorbingChain chain(std::move(rows), mustStop_);
    const auto total = [&](Values& values, Values rewards) {
        auto totals = chain.totalsOf(std::move(rewards));
        values = std::move(totals).value_or(Values());
        return !values.empty();
    };
    const auto costs = [this](auto costOf) {
        Values rewards(graph_.nodes.size());
        for (std::uint32_t node = 0; node < rewards.size(); ++node) {
            if (canArrive_[node])
                forEachEdge(node, [&](const Edge& edge, double chance) {
                    rewards[node] += chance * edge.*costOf * chances_[edge.to];
                });
        }
        return rewards;
    };
    Values arriving(graph_.nodes.size());
    arriving[PlayGraph::target] = 1;
    return total(chances_, std::move(arriving)) && total(moves_, costs(&Edge::moves)) &&
           total(seconds_, costs(&Edge::seconds));
}

// Gives whether it changed the policy.
template <typename IsBetter>
bool Policy::improve(IsBetter isBetter) {
    bool hasChanged = false;
    for (std::uint32_t node = 0; node < chosen_.size(); ++node) {
        const std::vector<Edge>& edges = graph_.nodes[node].edges;
        for (std::uint32_t position = 0; chosen_[node] != vm::none && position < edges.size(); ++position) {
            if (isBetter(edges[position], edges[chosen_[node]])) {
                chosen_[node] = position;
                hasChanged = true;
            }
        }
    }
    return hasChanged;
}

std::optional<Odds> Policy::solve() {
    // Rounding must not pass for a gain, or the policy could close a loop.
    constexpr double chanceMargin = 1e-12;
    constexpr double movesMargin = 1e-8;
    const auto isLikelier = [this](const Edge& one, const Edge& other) {
        return chances_[one.to] > chances_[other.to] * (1 + chanceMargin);
    };
    const auto isBetter = [&](const Edge& one, const Edge& other) {
        return player_ == Player::Best ? isLikelier(one, other) : isLikelier(other, one);
    };
    const auto isQuicker = [&](const Edge& one, const Edge& other) {
        const auto movesBy = [this](const Edge& edge) { return moves_[edge.to] + edge.moves * chances_[edge.to]; };
        return !isLikelier(other, one) && movesBy(one) < movesBy(other) * (1 - movesMargin);
    };
    do {
        if (!evaluate())
            return std::nullopt;
    } while (improve(isBetter));
    const double chance = std::min(chances_[PlayGraph::start], 1.0);
    // Of the ways that are equally likely to arrive, the best player takes the shortest.
    while (player_ == Player::Best && improve(isQuicker)) {
        if (!evaluate())
            return std::nullopt;
    }
    Odds odds{chance, chance, chance, true};
    if (chance > 0)
        odds.effort = {moves_[PlayGraph::start] / chance, seconds_[PlayGraph::start] / chance};
    return odds;
}

} // namespace stateyard::odds
