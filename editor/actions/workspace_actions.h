// What the editing, viewing and running actions do to an open machine, and when each can be used.
#pragma once

#include "editor/actions/actions.h"

class QStatusBar;

namespace stateyard {

struct Workspace;

// The connections end with the workspace.
void connectActions(const Actions& actions, Workspace& workspace, QStatusBar& status);

// `workspace` is null on the start page.
void enableActions(const Actions& actions, Workspace* workspace);

// Makes a field that is being typed in hand over its text.
void commitTyping(Workspace& workspace);

} // namespace stateyard
