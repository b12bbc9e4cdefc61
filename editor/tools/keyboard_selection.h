// Moving the selection with the keyboard.
#pragma once

#include "editor/document/document.h"

namespace stateyard::tools {

// The nearest state or label shown in that direction, from the selection or else from `fallback`.
void selectToward(document::Document& document, Point direction, Point fallback);
void selectParent(document::Document& document);

} // namespace stateyard::tools
