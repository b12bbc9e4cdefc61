#pragma once

#include <QTemporaryDir>

namespace stateyard::test {

// The first call starts the application, off screen and with its settings in this folder.
const QTemporaryDir& scratchFolder();

} // namespace stateyard::test
