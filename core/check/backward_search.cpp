#include "core/check/backward_search.h"

#include <deque>
#include <numeric>

namespace stateyard::check {

using explore::Situation;

template <typename ForEachEdge>
void BackwardSearch::reverse(ForEachEdge forEachEdge) {
    firstPredecessor_.assign(std::size_t{exploration_.size()} + 1, 0);
    forEachEdge([this](Situation, Situation to) { ++firstPredecessor_[to]; });
    std::partial_sum(firstPredecessor_.begin(), firstPredecessor_.end(), firstPredecessor_.begin());
    predecessors_.resize(firstPredecessor_.back());
    forEachEdge([this](Situation from, Situation to) { predecessors_[--firstPredecessor_[to]] = from; });
}

void BackwardSearch::followPredecessors(Set& set) const {
    std::vector<Situation> waiting;
    for (Situation first = 0; first < exploration_.size(); ++first) {
        if (set[first])
            waiting.push_back(first);
        while (!waiting.empty()) {
            const Situation to = waiting.back();
            waiting.pop_back();
            for (std::uint32_t edge = firstPredecessor_[to]; edge < firstPredecessor_[to + 1]; ++edge) {
                const Situation from = predecessors_[edge];
                // The sweep has yet to come to the later ones.
                if (!set[from] && from < first)
                    waiting.push_back(from);
                set[from] = true;
            }
        }
    }
}

// In most machines these few edges settle nearly all situations.
void BackwardSearch::followLinks(Set& set) const {
    constexpr int mostSweeps = 24;
    bool hasGrown = true;
    const auto follow = [&](Situation from, Situation to) {
        if (!set[from] && set[to])
            set[from] = hasGrown = true;
    };
    for (int sweep = 0; sweep < mostSweeps && std::exchange(hasGrown, false); ++sweep) {
        for (Situation situation = exploration_.size(); situation-- > 0;)
            exploration_.graph().forEachLink(situation, follow);
        for (Situation situation = 0; situation < exploration_.size(); ++situation)
            exploration_.graph().forEachLink(situation, follow);
    }
}

void BackwardSearch::findMissingEdges(Set& set) {
    std::deque<std::pair<Situation, Situation>> edges;
    const auto keep = [&](Situation from, Situation to) {
        set[from] = set[from] || to == explore::noSituation || set[to];
        if (!set[from])
            edges.emplace_back(from, to);
        return 3 * sizeof(Situation) * edges.size();
    };
    const Situation firstLeft = exploration_.findEdgesAgain([&](Situation one) { return !set[one]; }, keep);
    if (firstLeft != explore::noSituation) {
        hasGuessed_ = true;
        std::fill(set.begin() + firstLeft, set.end(), true);
    }
    if (edges.empty())
        return;
    reverse([&](auto visit) {
        for (const auto& [from, to] : edges)
            visit(from, to);
    });
    followPredecessors(set);
}

void BackwardSearch::addAllThatLeadTo(Set& set) {
    if (std::find(set.begin(), set.end(), !set.front()) == set.end())
        return;
    if (!exploration_.graph().hasAllEdges()) {
        followLinks(set);
        return findMissingEdges(set);
    }
    if (firstPredecessor_.empty())
        reverse([this](auto visit) { exploration_.graph().forEachEdge(visit); });
    followPredecessors(set);
}

} // namespace stateyard::check
