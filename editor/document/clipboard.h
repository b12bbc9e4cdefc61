// Copy, paste and duplicate. The clipboard holds a machine file as text, so it works between windows and text editors.
#pragma once

#include "editor/document/document.h"

namespace stateyard::document {

void copySelection(const Document& document);
// Pasting into the same machine then moves the states: the arrows into them come back.
void cutSelection(Document& document);
// States go into `parent`, around `centre` if given, else where they were or beside that. Transitions alone go on
// the selected state.
void pasteClipboard(Document& document, StateHandle parent, std::optional<Point> centre, Point middleOfView);
void duplicateSelection(Document& document);

} // namespace stateyard::document
