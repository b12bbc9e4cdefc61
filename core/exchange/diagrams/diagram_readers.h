// The steps from the text of a state diagram to a machine.
#pragma once

#include "core/exchange/diagrams/diagram_graph.h"

namespace stateyard::exchange::diagrams {

using Lines = std::span<const TextLine>;

// What kind of diagram the lines are, such as "a Mermaid flowchart". Nothing if they are a state diagram.
std::optional<std::string> otherKindOfMermaid(Lines lines);
// These are from its @start line on.
std::optional<std::string> otherKindOfPlantUml(Lines lines);

void readMermaid(Lines lines, DiagramGraph& graph);
void readPlantUml(Lines lines, DiagramGraph& graph);

// Without the tags of HTML that style text, and with its line breaks and character codes as the characters.
std::string plainTextOf(std::string_view markup);

void buildMachine(DiagramGraph graph, MachineBuilder& builder);

} // namespace stateyard::exchange::diagrams
