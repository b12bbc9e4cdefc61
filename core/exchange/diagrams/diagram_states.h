// Makes the tree of states for the boxes of a diagram.
#pragma once

#include "core/exchange/diagrams/diagram_graph.h"

namespace stateyard::exchange::diagrams {

struct DiagramStates {
    std::vector<std::optional<StateHandle>> byNode; // none for a start, or for an end that stands for nothing
    std::map<Scope, StateHandle> byScope;
};

// An area of a divided state becomes a region.
DiagramStates addStates(const DiagramGraph& graph, MachineBuilder& builder);

} // namespace stateyard::exchange::diagrams
