#include "editor/storage/path_watcher.h"

#include <QFileInfo>

namespace stateyard::storage {

PathWatcher::PathWatcher() {
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &pause_, qOverload<>(&QTimer::start));
}

void PathWatcher::notify() {
    // The system's watch ends with the file or folder that it was on.
    watchOnly(QStringList(paths_));
    emit changed();
}

void PathWatcher::watchOnly(const QStringList& paths) {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    paths_.clear();
    for (const QString& path : paths)
        add(path);
}

void PathWatcher::add(const QString& path) {
    if (path.isEmpty() || paths_.contains(path))
        return;
    paths_.push_back(path);
    attach(QFileInfo(path).absoluteFilePath());
}

// For a path that is missing, this watches the nearest folder that is there.
void PathWatcher::attach(const QString& path) {
    if (QFileInfo::exists(path)) {
        watcher_.addPath(path);
    } else if (const QString folder = QFileInfo(path).path(); folder != path) {
        attach(folder);
        // It may have come before the watch on its folder began.
        if (QFileInfo::exists(path))
            watcher_.addPath(path);
    }
}

} // namespace stateyard::storage
