// A machine as the text of a diagram for documents. None of these can be read back.
#pragma once

#include "core/format/conversion.h"

namespace stateyard::exchange::diagrams {

format::Exported writeMermaid(const Machine& machine);
format::Exported writePlantUml(const Machine& machine);
format::Exported writeDot(const Machine& machine);

// What the machine has that no diagram or picture shows, as a line of `Exported::losses` each.
std::vector<std::string> whatNoDiagramShows(const Machine& machine);

} // namespace stateyard::exchange::diagrams
