// The commands that act on the selection or the cursor in a field of code. Each asks for a name.
#pragma once

#include "editor/document/document.h"

namespace stateyard::inspector {

// The place's span is the selection.
void showExtractFunction(document::Document& document, const Place& selection, QWidget& field);
// Of the local, parameter, variable, function, event, enum or enum value that the span starts in or touches.
void showRenameInCode(document::Document& document, const Place& cursor, QWidget& field);

} // namespace stateyard::inspector
