// What the editing, arranging, viewing and running actions do to an open machine, and when each can be used.
#pragma once

#include "editor/actions/actions.h"

#include <functional>

namespace stateyard {

class Workspace;

// `current` gives null on the start page.
void connectActions(const Actions& actions, const std::function<Workspace*()>& current);
void enableActions(const Actions& actions, Workspace* workspace);

} // namespace stateyard
