#include "core/odds/absorbing_chain.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <ranges>
#include <utility>

namespace stateyard::odds {
namespace {

// Adds `share` times the others.
AbsorbingChain::Entries sumOf(const AbsorbingChain::Entries& own, const AbsorbingChain::Entries& others, double share,
                              const std::function<void(std::uint32_t)>& noteNew) {
    AbsorbingChain::Entries sum;
    sum.reserve(own.size() + others.size());
    auto next = own.begin();
    for (const auto& [node, chance] : others) {
        for (; next != own.end() && next->first < node; ++next)
            sum.push_back(*next);
        const bool isThere = next != own.end() && next->first == node;
        sum.emplace_back(node, share * chance + (isThere ? next++->second : 0));
        if (!isThere)
            noteNew(node);
    }
    sum.insert(sum.end(), next, own.end());
    return sum;
}

} // namespace

AbsorbingChain::AbsorbingChain(std::vector<Row> rows, const std::function<bool()>& mustStop)
    : rows_(std::move(rows)), leaving_(rows_.size()), before_(rows_.size()), beforeCount_(rows_.size()),
      isEliminated_(rows_.size()), mustStop_(mustStop) {
    std::size_t workLeft = 20'000'000;
    for (std::uint32_t node = 0; node < rows_.size(); ++node) {
        dropLoop(node);
        workLeft += 4 * rows_[node].next.size();
        for (const auto& [to, chance] : rows_[node].next) {
            before_[to].push_back(node);
            ++beforeCount_[to];
        }
    }
    const auto costOf = [this](std::uint32_t node) { return beforeCount_[node] * rows_[node].next.size(); };
    using Candidate = std::pair<std::size_t, std::uint32_t>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> cheapest;
    for (std::uint32_t node = 0; node < rows_.size(); ++node)
        cheapest.emplace(costOf(node), node);
    // In a large chain, only nodes that make it no denser.
    constexpr std::size_t smallChain = 20'000;
    constexpr std::size_t lowCost = 6;
    while (!cheapest.empty() && !mustStop()) {
        const auto [cost, node] = cheapest.top();
        cheapest.pop();
        if (isEliminated_[node] || cost != costOf(node))
            continue;
        if (cost > workLeft || (cost > lowCost && rows_.size() - eliminations_.size() > smallChain))
            break;
        workLeft -= cost;
        eliminate(node);
        for (const Entries* neighbours : {&rows_[node].next, &eliminations_.back().shares}) {
            for (const auto& [neighbour, chance] : *neighbours)
                cheapest.emplace(costOf(neighbour), neighbour);
        }
    }
}

void AbsorbingChain::dropLoop(std::uint32_t node) {
    std::erase_if(rows_[node].next, [node](const auto& entry) { return entry.first == node; });
    leaving_[node] = rows_[node].exit;
    for (const auto& [to, chance] : rows_[node].next)
        leaving_[node] += chance;
}

void AbsorbingChain::eliminate(std::uint32_t node) {
    isEliminated_[node] = true;
    Elimination& elimination = eliminations_.emplace_back(Elimination{node, {}});
    for (const std::uint32_t from : std::exchange(before_[node], {})) {
        if (isEliminated_[from])
            continue;
        Row& row = rows_[from];
        const auto entry = std::ranges::lower_bound(row.next, node, {}, &Entries::value_type::first);
        const double share = elimination.shares.emplace_back(from, entry->second / leaving_[node]).second;
        row.next.erase(entry);
        row.exit += share * rows_[node].exit;
        row.next = sumOf(row.next, rows_[node].next, share, [&](std::uint32_t to) {
            if (to != from) {
                before_[to].push_back(from);
                ++beforeCount_[to];
            }
        });
        dropLoop(from);
    }
    for (const auto& [to, chance] : rows_[node].next)
        --beforeCount_[to];
}

// Each total is what has been earned so far, plus the chance to be still inside times some other total. That bounds
// them all. It takes the rewards of the nodes that are left, and gives their totals.
bool AbsorbingChain::iterate(std::vector<double>& values) const {
    constexpr double accuracy = 1e-11;
    std::vector<std::uint32_t> left;
    for (std::uint32_t node = 0; node < rows_.size(); ++node) {
        if (!isEliminated_[node])
            left.push_back(node);
    }
    std::vector<std::pair<double, double>> earnedAndGone(rows_.size());
    while (!left.empty()) {
        if (mustStop_())
            return false;
        double least = std::numeric_limits<double>::infinity();
        double most = 0;
        double inside = 0;
        bool hasChanged = false;
        for (const std::uint32_t node : left | std::views::reverse) {
            double earned = values[node];
            double gone = rows_[node].exit;
            for (const auto& [to, chance] : rows_[node].next) {
                earned += chance * earnedAndGone[to].first;
                gone += chance * earnedAndGone[to].second;
            }
            const std::pair next(earned / leaving_[node], gone / leaving_[node]);
            hasChanged |= std::exchange(earnedAndGone[node], next) != next;
            least = std::min(least, gone > 0 ? earned / gone : 0);
            most = std::max(most, gone > 0 ? earned / gone : std::numeric_limits<double>::max());
            inside = std::max(inside, 1 - earnedAndGone[node].second);
        }
        // Rounding can keep the bounds apart for ever.
        if (hasChanged && inside * (most - least) > accuracy * std::max(least, 1.0))
            continue;
        for (const std::uint32_t node : std::exchange(left, {}))
            values[node] = earnedAndGone[node].first / earnedAndGone[node].second;
    }
    return true;
}

std::optional<std::vector<double>> AbsorbingChain::totalsOf(std::vector<double> rewards) const {
    std::vector<double> values = std::move(rewards);
    for (const auto& [node, shares] : eliminations_) {
        for (const auto& [from, share] : shares)
            values[from] += share * values[node];
    }
    if (!iterate(values))
        return std::nullopt;
    for (const Elimination& elimination : eliminations_ | std::views::reverse) {
        double& value = values[elimination.node];
        for (const auto& [to, chance] : rows_[elimination.node].next)
            value += chance * values[to];
        value /= leaving_[elimination.node];
    }
    return values;
}

} // namespace stateyard::odds
