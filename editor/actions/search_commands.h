// The commands that ask by a list that follows the typing: find, the command palette, and renaming an event.
#pragma once

#include "editor/document/document.h"

class QMenuBar;
class QWidget;

namespace stateyard {

void showFind(Document& document, QWidget& owner);
// Every enabled action of the menus.
void showCommands(const QMenuBar& menus, QWidget& owner);

// The first event that the transition names.
std::optional<std::string> eventOf(const Transition& transition);
// That of the selected transition. It needs no declaration, so there may be none to rename it by.
void showRenameEvent(Document& document, QWidget& owner);

} // namespace stateyard
