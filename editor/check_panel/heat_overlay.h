// Keeps the heat map of the odds on the canvas.
#pragma once

#include "editor/canvas/canvas_view.h"
#include "editor/check_panel/check_runner.h"

namespace stateyard::check_panel {

void addHeatOverlay(canvas::CanvasView& view, const document::Document& document, const CheckRunner& checkRunner);

} // namespace stateyard::check_panel
