// The manual, read from its Markdown pages into a window of its own.
#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace stateyard::window {

// Brings the window forward if it is open already.
void showManual(QWidget& parent, const std::function<void(const QString& path)>& openMachine);

} // namespace stateyard::window
