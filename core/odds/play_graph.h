// A machine as a Markov decision process. Its nodes are the situations, and the points within a step at which the
// player or chance decides.
#pragma once

#include "core/explore/instrumented_machine.h"

namespace stateyard::odds {

struct PlayGraph {
    static constexpr std::uint32_t target = 0;
    static constexpr std::uint32_t start = 1;

    struct Edge {
        std::uint32_t to = 0;
        float moves = 0;
        double chance = 1; // if the player decides, the chance that a random one takes it
        double seconds = 0;
    };
    struct Node {
        std::vector<Edge> edges;
        bool isPlayers = true;
    };

    std::vector<Node> nodes;
    bool hasFaults = false;
    // For each state that was to be noted, the nodes that a step passes as it enters it. Each has one edge.
    std::map<StateId, std::vector<std::uint32_t>> entries;
};

struct PlayGoal {
    std::optional<StateId> state{};         // without one, the target is to break an invariant
    std::span<const StateId> notedStates{}; // in order
    bool timesMoves = false; // the player can act at any moment between two deadlines, where that matters
};

// Or else it gives why the situations cannot all be listed.
Expected<PlayGraph, std::string> playGraphOf(const explore::InstrumentedMachine& instrumented, const PlayGoal& goal,
                                             const explore::SearchControl& control);

} // namespace stateyard::odds
