// Tells when files or folders may have changed, even after they, or the folders around them, were deleted and made
// again.
#pragma once

#include "editor/base/debouncer.h"

#include <QFileSystemWatcher>

namespace stateyard::storage {

class PathWatcher final : public QObject {
    Q_OBJECT

public:
    PathWatcher();

    // The paths need not exist.
    void watchOnly(const QStringList& paths);
    void add(const QString& path);

signals:
    // Comes once the changes pause.
    void changed();

private:
    void notify();
    void attach(const QString& path);

    QStringList paths_;
    QFileSystemWatcher watcher_;
    // Other programs write a file in several steps.
    Debouncer pause_{200, [this] { notify(); }};
};

} // namespace stateyard::storage
