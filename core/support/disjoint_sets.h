// Union-find: the numbers below a count, in sets that can be joined.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace stateyard::inline support {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    // The lowest member of its set.
    std::size_t find(std::size_t member) {
        while (parents_[member] != member)
            member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(std::size_t one, std::size_t other) {
        const auto [low, high] = std::minmax({find(one), find(other)});
        parents_[high] = low;
    }

private:
    std::vector<std::size_t> parents_;
};

} // namespace stateyard::inline support
