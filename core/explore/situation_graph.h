// Which situation follows which. A large graph keeps only three edges for each situation, since all of them would take
// most of the memory: the one that it was found by, and those to its first and its last successor.
#pragma once

#include "core/explore/visited_set.h"

#include <boost/container/deque.hpp>

namespace stateyard::explore {

// With more of either, a graph is large.
struct EdgeLimits {
    std::size_t situations = 130'000;
    std::size_t edges = 2'000'000;
};
constexpr EdgeLimits keepAllEdges{SIZE_MAX, SIZE_MAX};

class SituationGraph {
public:
    struct Links {
        Situation parent = noSituation;
        Situation lowest = noSituation;
        Situation highest = noSituation;
    };

    void addSituation(Situation parent) { links_.emplace_back().parent = parent; }
    // For the first situation that has none yet. It may reorder them.
    void addSuccessors(std::vector<Situation>& successors);
    void dropEdgesIfLarge(EdgeLimits limits);

    const Links& links(Situation situation) const { return links_[situation]; }
    std::size_t edgeCount() const { return edgeCount_; }
    bool hasAllEdges() const { return !edgesEnd_.empty(); }
    // Only while it has all edges.
    std::span<const Situation> successors(Situation situation) const {
        return std::span(edges_).first(edgesEnd_[situation + 1]).subspan(edgesEnd_[situation]);
    }
    // Calls `visit` with both ends of each edge that it has.
    template <typename Visit>
    void forEachEdge(Visit visit) const {
        for (Situation from = 0; from + 1 < edgesEnd_.size(); ++from) {
            for (const Situation to : successors(from))
                visit(from, to);
        }
        for (Situation situation = 0; !hasAllEdges() && situation < links_.size(); ++situation)
            forEachLink(situation, visit);
    }
    template <typename Visit>
    void forEachLink(Situation situation, Visit visit) const {
        const Links& own = links_[situation];
        if (own.lowest != noSituation) {
            visit(situation, own.lowest);
            visit(situation, own.highest);
        }
        if (own.parent != noSituation)
            visit(own.parent, situation);
    }
    // With the room that growing takes, and that the edges later take in reverse.
    std::size_t bytes() const {
        return sizeof(Links) * links_.size() + 2 * sizeof(Situation) * (edges_.size() + edgesEnd_.size());
    }

private:
    // It grows without a copy.
    using Blocks = boost::container::deque_options_t<boost::container::block_size<4096>>;

    boost::container::deque<Links, void, Blocks> links_;
    Situation expanded_ = 0;
    std::size_t edgeCount_ = 0;
    std::vector<Situation> edges_;
    std::vector<std::uint32_t> edgesEnd_{0};
};

} // namespace stateyard::explore
