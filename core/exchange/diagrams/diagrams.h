// A machine as the text of a diagram for documents, and such text as a machine.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard::exchange::diagrams {

format::Exported writeMermaid(const Machine& machine);
format::Exported writePlantUml(const Machine& machine);
format::Exported writeDot(const Machine& machine);

// A state diagram of Mermaid or PlantUML, alone or inside Markdown. The name is for one without a title.
Expected<format::Imported, json::ReadError> importDiagram(std::string_view bytes, const std::string& name);

// What the machine has that no diagram or picture shows, as a line of `Exported::losses` each.
std::vector<std::string> whatNoDiagramShows(const Machine& machine);

} // namespace stateyard::exchange::diagrams
