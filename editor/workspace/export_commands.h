// Exports a tab's machine to a file of any format, or to the clipboard as a picture.
#pragma once

namespace stateyard::workspace {

class DocumentTab;

// Asks for the format, then for the file.
void exportWithDialog(DocumentTab& open);
// The selection, or without one the whole machine, as PNG and SVG in the theme that is on.
void copyAsPicture(DocumentTab& open);

} // namespace stateyard::workspace
