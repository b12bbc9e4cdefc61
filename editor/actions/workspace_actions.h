// Says what each action does to the open machine, and when it is enabled.
#pragma once

#include "editor/actions/actions.h"

#include <functional>

namespace stateyard {

class Workspace;

// `current` gives null on the start page.
void connectActions(const Actions& actions, const std::function<Workspace*()>& current);
void enableActions(const Actions& actions, Workspace* workspace);

} // namespace stateyard
