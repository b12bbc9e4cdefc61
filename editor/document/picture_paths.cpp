#include "editor/document/picture_paths.h"

#include "editor/base/qt_conversions.h"

#include <QDir>

namespace stateyard::document {

QString pathOfPicture(const Document& document, const std::string& picture) {
    // A path typed on Windows must work everywhere.
    const QString path = toQt(picture).replace('\\', '/');
    if (path.isEmpty() || (document.folder().isEmpty() && QDir::isRelativePath(path)))
        return {};
    return QDir::cleanPath(QDir(document.folder()).filePath(path));
}

} // namespace stateyard::document
