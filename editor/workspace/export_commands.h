// Exports a workspace's machine to a file of any format, or to the clipboard as a picture.
#pragma once

namespace stateyard {

class Workspace;

// Asks for the format, then for the file.
void exportWithDialog(Workspace& open);
// The selection, or without one the whole machine, as PNG and SVG in the theme that is on.
void copyAsPicture(Workspace& open);

} // namespace stateyard
