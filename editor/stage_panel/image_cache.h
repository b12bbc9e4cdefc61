// Loads and caches the pictures of a stage, and reloads one when its file changes.
#pragma once

#include "editor/storage/path_watcher.h"

#include <QCache>
#include <QImage>

#include <map>
#include <memory>
#include <optional>

class QSvgRenderer;

namespace stateyard::stage_panel {

class ImageCache final : public QObject {
    Q_OBJECT

public:
    ImageCache();

    // Why it cannot be shown, if it cannot: "is missing".
    std::optional<QString> errorOf(const QString& path) { return sourceAt(path).error; }
    QSizeF naturalSize(const QString& path) { return sourceAt(path).size; }
    // At about that size in pixels, with its colours multiplied by the tint. Null if it has a fault.
    QImage rendered(const QString& path, QSize size, std::optional<QRgb> tint);

signals:
    void changed();

private:
    struct Source {
        std::shared_ptr<QSvgRenderer> drawing{};
        QImage bitmap{};
        QSizeF size{96, 72};
        std::optional<QString> error{};
    };

    const Source& sourceAt(const QString& path);
    void forget();

    std::map<QString, Source> sources_;
    QCache<QString, QImage> rendered_;
    storage::PathWatcher watcher_;
};

} // namespace stateyard::stage_panel
