#include "editor/tools/gestures.h"

#include "editor/canvas/canvas_view.h"

namespace stateyard::tools {

int ToolContext::reach() const {
    return std::max(2, static_cast<int>(6 / view.zoom()));
}

Gesture::~Gesture() {
    canvas::Overlay& overlay = context_.view.editOverlay();
    overlay.dropTarget = overlay.newStateOutline = overlay.rubberBand = std::nullopt;
    overlay.pendingArrow = overlay.pendingWire = std::nullopt;
    overlay.freePorts.clear();
    overlay.guides.clear();
    context_.document.endPreview();
}

} // namespace stateyard::tools
