// The files last opened or saved, newest first, kept in the user's settings.
#pragma once

#include <QFileInfo>
#include <QSettings>

namespace stateyard::storage {

// Only those that still exist.
inline QStringList recentFiles() {
    QStringList paths = QSettings().value("recentFiles").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

inline void addRecentFile(const QString& path) {
    constexpr int maxRemembered = 10;
    QStringList paths = QSettings().value("recentFiles").toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recentFiles", paths.mid(0, maxRemembered));
}

} // namespace stateyard::storage
