// Turns the text of a diagram on the clipboard into states.
#pragma once

#include "core/format/conversion.h"
#include "core/json/json.h"

namespace stateyard::document {

// Laid out, and ready to be pasted. Nothing if the text is no diagram of Mermaid or PlantUML.
std::optional<Expected<format::Imported, json::ReadError>> importPastedDiagram(const std::string& text);

} // namespace stateyard::document
