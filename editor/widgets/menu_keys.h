// Lets a letter choose an item of an open menu, where Qt would run the command that has the letter as its shortcut.
#pragma once

#include <QObject>

namespace stateyard::widgets {

// For as long as `owner` lasts.
void giveKeysToOpenMenus(QObject& owner);

} // namespace stateyard::widgets
