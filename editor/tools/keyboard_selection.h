// Moving the selection with the keyboard.
#pragma once

#include "editor/document/document.h"

namespace stateyard {

// The nearest state or label shown in that direction, from the selection or else from `fallback`.
void selectToward(Document& document, Point direction, Point fallback);
void selectParent(Document& document);

} // namespace stateyard
