// Makes room for something that has grown among the children of a state.
#pragma once

#include "core/edit/state_geometry.h"

namespace stateyard::edit {

// It has grown from `before` to `after`. Those of `siblings` that it now crowds move out of its way, and so do the
// parent's notes. A frame moves with all that is in it, and a frame around it grows.
void pushAside(Draft& draft, const Metrics& metrics, StateHandle parent, const std::vector<StateHandle>& siblings,
               Box before, Box after);

} // namespace stateyard::edit
