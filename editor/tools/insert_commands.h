// Commands that add something to the canvas and open the box for typing its name or label.
#pragma once

#include "editor/tools/gestures.h"

namespace stateyard::tools {

// In `parent`, or beside it if it can hold no states.
void insertStateAt(const ToolContext& context, StateHandle parent, Point centre, StateKind kind);
// Beside the selected state, or in the middle of the view.
void insertStateBeside(const ToolContext& context, StateKind kind);
// In a free spot near `wish`, or near the top left corner of `parent`.
void insertStateNear(const ToolContext& context, StateHandle parent, std::optional<Point> wish, StateKind kind);
// A transition without a target, on the selected state.
void insertTargetlessTransition(const ToolContext& context);
// From the selected state, or from where the selected transition leads.
void insertTransition(const ToolContext& context);

// Without `centre`, a note goes beside the selection, and a frame around it.
void insertAnnotation(const ToolContext& context, AnnotationKind kind, std::optional<Point> centre);

} // namespace stateyard::tools
