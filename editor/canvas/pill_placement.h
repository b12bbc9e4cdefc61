// Finds room for a timer's countdown beside its label, where it covers no label.
#pragma once

#include "editor/document/document.h"

namespace stateyard::canvas {

// All on the canvas. It also keeps clear of `taken`, and where it can, of the text of states.
Box placePill(const document::Document& document, const Box& label, Size pill, double zoom,
              const std::vector<Box>& taken);

} // namespace stateyard::canvas
