// Finds the pictures of a stage.
#pragma once

#include "editor/document/document.h"

namespace stateyard::document {

// Empty if that cannot be known yet.
QString pathOfPicture(const Document& document, const std::string& picture);

} // namespace stateyard::document
