// Finds all the situations of an exploration from which some others can be reached.
#pragma once

#include "core/explore/exploration.h"

namespace stateyard::check {

class BackwardSearch {
public:
    using Set = std::vector<bool>; // by situation

    explicit BackwardSearch(const explore::Exploration& exploration) : exploration_(exploration) {}

    void addAllThatLeadTo(Set& set);
    // Whether it has run out of time or memory. It has then added situations that it could not rule out.
    bool hasGuessed() const { return hasGuessed_; }

private:
    template <typename ForEachEdge>
    void reverse(ForEachEdge forEachEdge);
    void followPredecessors(Set& set) const;
    void followLinks(Set& set) const;
    void findMissingEdges(Set& set);

    const explore::Exploration& exploration_;
    std::vector<explore::Situation> predecessors_;
    std::vector<std::uint32_t> firstPredecessor_;
    bool hasGuessed_ = false;
};

} // namespace stateyard::check
