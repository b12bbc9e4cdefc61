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
};

// Without a state, the target is to break an invariant. Or else it gives why the situations cannot all be listed.
Expected<PlayGraph, std::string> playGraphOf(const explore::InstrumentedMachine& instrumented,
                                             std::optional<StateId> state, const explore::SearchControl& control);

} // namespace stateyard::odds
