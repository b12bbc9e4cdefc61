// The manual, read from its Markdown pages into a window of its own.
#pragma once

class QWidget;

namespace stateyard {

// Brings the window forward if it is open already.
void showManual(QWidget& parent);

} // namespace stateyard
