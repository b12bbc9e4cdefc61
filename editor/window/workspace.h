// An open document with its canvas, tools and playback.
#pragma once

#include "editor/canvas/canvas_view.h"
#include "editor/run/playback.h"
#include "editor/tools/canvas_input.h"

namespace stateyard {

struct Workspace {
    Workspace(Machine machine, QString path) : document(std::move(machine), std::move(path)) {}

    Document document;
    Playback playback{document};
    CanvasView view{document, playback};
    CanvasInput input{document, view};
};

} // namespace stateyard
