// Works out what a Markov chain earns until it is left. It eliminates one node after another, as Grassmann, Taksar and
// Heyman do: that never subtracts, so it stays accurate where a chain is left very seldom. Where that would fill the
// matrix, it iterates with bounds on the error instead.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace stateyard::odds {

class AbsorbingChain {
public:
    using Entries = std::vector<std::pair<std::uint32_t, double>>; // nodes in order, each with a chance

    struct Row {
        Entries next;
        double exit = 1; // the chance to leave the chain
    };

    // Each node must have a way out.
    AbsorbingChain(std::vector<Row> rows, const std::function<bool()>& mustStop);

    // From each node, if each visit of a node earns its reward. Nothing, if it had to stop.
    std::optional<std::vector<double>> totalsOf(std::vector<double> rewards) const;

private:
    struct Elimination {
        std::uint32_t node = 0;
        Entries shares; // of its reward, that each node before it gets
    };

    void dropLoop(std::uint32_t node);
    void eliminate(std::uint32_t node);
    bool iterate(std::vector<double>& values) const;

    std::vector<Row> rows_;
    std::vector<double> leaving_; // by node: the chance to go anywhere else
    std::vector<std::vector<std::uint32_t>> before_;
    std::vector<std::size_t> beforeCount_; // without those that are eliminated
    std::vector<bool> isEliminated_;
    std::vector<Elimination> eliminations_;
    const std::function<bool()>& mustStop_;
};

} // namespace stateyard::odds
