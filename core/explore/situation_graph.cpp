#include "core/explore/situation_graph.h"

namespace stateyard::explore {

void SituationGraph::addSuccessors(std::vector<Situation>& successors) {
    constexpr std::size_t fewEdges = 64;
    if (successors.size() > fewEdges) {
        std::ranges::sort(successors);
        successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
    }
    edgeCount_ += successors.size();
    Links& own = links_[expanded_++];
    if (!successors.empty()) {
        own.lowest = std::ranges::min(successors);
        own.highest = std::ranges::max(successors);
    }
    if (hasAllEdges()) {
        edges_.insert(edges_.end(), successors.begin(), successors.end());
        edgesEnd_.push_back(static_cast<std::uint32_t>(edges_.size()));
    }
}

void SituationGraph::dropEdgesIfLarge(EdgeLimits limits) {
    if (links_.size() > limits.situations || edges_.size() > limits.edges) {
        edges_ = std::vector<Situation>();
        edgesEnd_ = std::vector<std::uint32_t>();
    }
}

} // namespace stateyard::explore
