// Moves the focus about the window for someone who uses the keyboard alone.
#pragma once

#include <QWidget>

namespace stateyard::widgets {

// All of one panel comes before any of the next. Null if there is no other.
QWidget* nextTabStop(QWidget& window, bool isForward);
// Also scrolls the whole of it into view, where Qt would show only a text's cursor.
void focusByKeyboard(QWidget& widget, Qt::FocusReason reason = Qt::TabFocusReason);
void focusFirstIn(QWidget& page);

} // namespace stateyard::widgets
