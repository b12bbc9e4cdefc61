// Says what each action does to the open machine, and when it is enabled.
#pragma once

#include "editor/actions/actions.h"
#include "editor/workspace/document_tab.h"

#include <functional>

namespace stateyard::actions {

// `current` gives null on the start page.
void connectActions(const Actions& actions, const std::function<workspace::DocumentTab*()>& current);
// Offers those machines, to go where a new state would.
void useMachine(workspace::DocumentTab& tab, const QStringList& paths);
void enableActions(const Actions& actions, workspace::DocumentTab* tab);

} // namespace stateyard::actions
