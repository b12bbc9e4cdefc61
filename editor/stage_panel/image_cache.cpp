#include "editor/stage_panel/image_cache.h"

#include "editor/storage/related_files.h"

#include <QDir>
#include <QPainter>
#include <QSvgRenderer>

namespace stateyard::stage_panel {
namespace {

constexpr int largestRenderedSide = 3000;
constexpr qsizetype maxRenderedBytes = qsizetype{96} << 20;

void tintImage(QImage& image, QRgb tint) {
    const QImage shape = image;
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_Multiply);
    painter.fillRect(image.rect(), QColor(tint));
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.drawImage(0, 0, shape);
}

} // namespace

ImageCache::ImageCache() : rendered_(maxRenderedBytes) {
    connect(&watcher_, &storage::PathWatcher::changed, this, &ImageCache::forget);
}

void ImageCache::forget() {
    sources_.clear();
    rendered_.clear();
    emit changed();
}

const ImageCache::Source& ImageCache::sourceAt(const QString& path) {
    const auto [entry, isNew] = sources_.try_emplace(path);
    Source& source = entry->second;
    if (!isNew)
        return source;
    if (!storage::isBuiltIn(path))
        watcher_.add(path);

    if (!QFileInfo(path).isFile()) {
        source.error = "is missing";
    } else if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        source.drawing = std::make_shared<QSvgRenderer>(path);
        if (source.drawing->isValid() && !source.drawing->defaultSize().isEmpty())
            source.size = source.drawing->defaultSize();
        else
            source.error = "cannot be read as SVG";
    } else if (source.bitmap.load(path)) {
        source.size = source.bitmap.size();
    } else {
        source.error = "cannot be read as PNG";
    }
    return source;
}

QImage ImageCache::rendered(const QString& path, QSize size, std::optional<QRgb> tint) {
    const Source& source = sourceAt(path);
    if (source.error)
        return {};
    size = size.boundedTo({largestRenderedSide, largestRenderedSide}).expandedTo({1, 1});
    const QString key = QString("%1 %2 %3 ").arg(size.width()).arg(size.height()).arg(tint.value_or(0)) + path;
    if (const QImage* known = rendered_.object(key))
        return *known;
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    if (source.drawing) {
        image.fill(Qt::transparent);
        QPainter painter(&image);
        source.drawing->render(&painter);
    } else {
        image =
            source.bitmap.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(image.format());
    }
    if (tint)
        tintImage(image, *tint);
    rendered_.insert(key, new QImage(image), image.sizeInBytes());
    return image;
}

} // namespace stateyard::stage_panel
