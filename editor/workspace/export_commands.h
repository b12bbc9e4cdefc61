// Gets a workspace's machine out: into a file of any format, or onto the clipboard as a picture.
#pragma once

namespace stateyard {

class Workspace;

// Asks for the format, then for the file.
void exportWithDialog(Workspace& open);
// The selection, or without one the whole machine, as PNG and SVG in the theme that is on.
void copyAsPicture(Workspace& open);

} // namespace stateyard
