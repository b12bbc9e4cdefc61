// The edits of sticky notes and frames. Each is one undo step.
#pragma once

#include "editor/document/document.h"

namespace stateyard::document {

// These select what they make. `centre` is on the canvas.
AnnotationRef addNote(Document& document, StateHandle holder, Point centre, EditSeries series);
// Around the selected states, or without any, at `centre`.
AnnotationRef addFrame(Document& document, StateHandle holder, Point centre, EditSeries series);
// A note grows until the text fits.
void setAnnotationText(edit::Draft& draft, const CanvasFonts& fonts, AnnotationRef annotation, const std::string& text);

} // namespace stateyard::document
