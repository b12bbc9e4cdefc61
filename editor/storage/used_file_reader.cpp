#include "editor/storage/used_file_reader.h"

#include "editor/base/qt_conversions.h"
#include "editor/storage/document_file.h"
#include "editor/storage/related_files.h"

#include <QDir>

namespace stateyard::storage {

QString pathIn(const QString& folder, const std::string& relative) {
    return QDir::cleanPath(QDir(folder).filePath(toQt(relative).replace('\\', '/')));
}

std::optional<std::string> wayFrom(const QString& folder, const QString& path) {
    const QString way = QDir(folder).relativeFilePath(path);
    if (folder.isEmpty() || isBuiltIn(folder) != isBuiltIn(path) || QDir::isAbsolutePath(way))
        return std::nullopt;
    return way.toStdString();
}

format::FileReader readerOf(const QString& folder, const OpenCopies& openCopies) {
    return [folder, openCopies](const std::string& wanted) -> Expected<format::FileContents, json::ReadError> {
        const QString path = pathIn(folder, wanted);
        const std::filesystem::path onDisk = QDir(folder).filesystemPath();
        if (auto open = openCopies ? openCopies(path) : std::nullopt) {
            if (auto error = format::checkCapitals(onDisk, wanted))
                return std::move(*error);
            return std::move(*open);
        }
        if (!isBuiltIn(path))
            return format::readerOfFolder(onDisk)(wanted);
        auto bytes = readFileBytes(path);
        if (!bytes)
            return bytes.error();
        return format::FileContents{std::move(*bytes)};
    };
}

} // namespace stateyard::storage
