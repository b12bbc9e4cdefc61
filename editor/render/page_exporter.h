// Gives a web page its diagram and the pictures of its stage.
#pragma once

#include "core/format/conversion.h"
#include "editor/document/document.h"

namespace stateyard::render {

// `machine` is the document's, with the ids that a save would give it.
Expected<format::Exported, std::string> exportWebPage(const document::Document& document, const Machine& machine);

} // namespace stateyard::render
