// Shows a run on the canvas: active states, markers, countdowns, breakpoints, and what a click would take.
#pragma once

namespace stateyard {

class CanvasView;
class Document;
class Playback;

void addRunOverlay(CanvasView& view, const Document& document, Playback& playback);

} // namespace stateyard
