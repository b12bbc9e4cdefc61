// Finds one situation of a set after another, each outside all that has been set aside so far. Subtracting from a large
// set would build most of it anew each time.
#pragma once

#include "core/symbolic/diagrams.h"

#include <unordered_set>

namespace stateyard::symbolic {

class RowFinder {
public:
    RowFinder(const Diagrams& diagrams, const Set& set) : diagrams_(diagrams), set_(set) {}

    std::optional<Row> next();
    void setAside(const Set& set) { aside_.push_back(aside_.back() | set); }

private:
    bool findWay(BDD inside, BDD aside, Row& row);

    const Diagrams& diagrams_;
    Set set_;
    // All versions stay, so that the numbers of their nodes are not given to others.
    std::vector<Set> aside_{bddfalse};
    std::unordered_set<std::uint64_t> exhausted_; // pairs of nodes
};

} // namespace stateyard::symbolic
