#include "editor/tools/gestures.h"

#include "editor/canvas/canvas_view.h"

namespace stateyard {

int Workbench::reach() const {
    return std::max(2, static_cast<int>(6 / view.zoom()));
}

Gesture::~Gesture() {
    Overlay& overlay = bench_.view.editOverlay();
    overlay.dropTarget = overlay.ghost = overlay.band = std::nullopt;
    overlay.wire.reset();
    overlay.guides.clear();
    bench_.document.endPreview();
}

} // namespace stateyard
