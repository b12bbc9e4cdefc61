// Commands that change how the selected states are grouped and drawn. Each is one undo step.
#pragma once

#include "core/layout/alignment.h"
#include "editor/document/document.h"

namespace stateyard::document {

std::optional<StateHandle> groupSelection(Document& document, EditSeries series);
void ungroupSelection(Document& document);
// Into `parent`, ahead of `before` or last. A state that changes parents goes below its new siblings on the canvas.
void moveSelectionInTree(Document& document, StateHandle parent, std::optional<StateHandle> before);
void alignSelection(Document& document, Axis axis, layout::Anchor anchor);
void distributeSelection(Document& document, Axis axis);
void colourSelection(Document& document, std::optional<Colour> colour);
// Expands them if all are collapsed.
void toggleCollapsed(Document& document, const std::vector<StateHandle>& states);
// Drops the bends and label places of the selected transitions.
void straightenSelection(Document& document);

} // namespace stateyard::document
