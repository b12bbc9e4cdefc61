// The commands that open a searchable list: Find, the command palette, and renaming an event.
#pragma once

#include "editor/document/document.h"

class QMenuBar;
class QWidget;

namespace stateyard::actions {

void showFind(document::Document& document, QWidget& owner);
// Every enabled action of the menus.
void showCommands(const QMenuBar& menus, QWidget& owner);

// Renames the first event of the selected transition. An event needs no declaration to be renamed.
void showRenameEvent(document::Document& document, QWidget& owner);

} // namespace stateyard::actions
