// Finds the situations of an abstraction from which a player is sure to be able to reach something.
#pragma once

#include "core/explore/abstract_graph.h"

namespace stateyard::check {

class ForcedWays {
public:
    using Set = std::vector<bool>; // by situation
    using Outcome = explore::AbstractGraph::Outcome;
    using Test = std::function<bool(const Outcome&)>;

    // A player is there in the situations of `there`, and after a step whose outcome passes the test.
    ForcedWays(const explore::AbstractGraph& graph, Set there, Test arrives, std::function<bool()> mustStop)
        : graph_(graph), there_(std::move(there)), arrives_(std::move(arrives)), mustStop_(std::move(mustStop)) {}

    // In a real run, there is a way from all of these.
    Set sure() const;
    // And from none but these.
    Set possible() const;

private:
    template <typename Belongs>
    bool grow(Set& set, Belongs belongs) const;
    template <typename Belongs>
    void shrink(Set& set, Belongs belongs) const;
    auto leadsTo(const Set& set) const;
    Set safeWithinAnUpdate(const Set& winning) const;
    bool addThoseThatCanWaitFor(std::uint32_t timer, const Set& safe, Set& winning) const;

    const explore::AbstractGraph& graph_;
    Set there_;
    Test arrives_;
    std::function<bool()> mustStop_;
};

} // namespace stateyard::check
