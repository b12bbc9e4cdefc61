// Shows a run on the canvas: active states, markers, countdowns, breakpoints, and what a click would take.
#pragma once

#include "editor/canvas/canvas_view.h"
#include "editor/document/document.h"

namespace stateyard::run {

class ShownRun;

void addRunOverlay(canvas::CanvasView& view, const document::Document& document, ShownRun& shownRun);

} // namespace stateyard::run
