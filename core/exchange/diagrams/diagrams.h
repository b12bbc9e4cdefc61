// A machine as the text of a diagram for documents. None of these can be read back.
#pragma once

#include "core/format/conversion.h"

namespace stateyard {

Exported writeMermaid(const Machine& machine);
Exported writePlantUml(const Machine& machine);
Exported writeDot(const Machine& machine);

// What the machine has that no diagram or picture shows, as a line of `Exported::losses` each.
std::vector<std::string> whatNoDiagramShows(const Machine& machine);

} // namespace stateyard
