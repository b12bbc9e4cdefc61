// The text to show when the pointer rests on the canvas: all that a caption stands for, or that was cut short.
#pragma once

#include "editor/document/document.h"

namespace stateyard::canvas {

QString toolTipAt(const document::Document& document, Point point);

} // namespace stateyard::canvas
