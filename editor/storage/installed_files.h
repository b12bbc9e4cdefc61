// Finds the installed manual and samples: in share/stateyard, beside the folder of the programs.
#pragma once

#include <QCoreApplication>
#include <QDir>

namespace stateyard::storage {

inline QDir installedDataFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/stateyard");
}

} // namespace stateyard::storage
