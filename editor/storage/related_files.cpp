#include "editor/storage/related_files.h"

#include "core/simulate/scenario_suite.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/document_file.h"

#include <QDir>

namespace stateyard::storage {

QStringList scenarioNamesBeside(const QString& machinePath) {
    if (machinePath.isEmpty())
        return {};
    const QFileInfo machine(machinePath);
    std::vector<std::string> files;
    for (const QString& name : machine.dir().entryList(QDir::Files))
        files.push_back(name.toStdString());
    QStringList names;
    for (const std::string& name : simulate::scenariosAmong(std::move(files), machine.fileName().toStdString()))
        names.push_back(toQt(name));
    return names;
}

QString pathOfPicture(const document::Document& document, const std::string& picture) {
    // A path typed on Windows must work everywhere.
    const QString path = toQt(picture).replace('\\', '/');
    if (path.isEmpty() || (document.folder().isEmpty() && QDir::isRelativePath(path)))
        return {};
    return QDir::cleanPath(QDir(document.folder()).filePath(path));
}

std::string nameOfPicture(const document::Document& document, const QString& path) {
    const bool hasFolder = !document.folder().isEmpty() && !isBuiltIn(document.folder());
    return (hasFolder ? QDir(document.folder()).relativeFilePath(path) : path).toStdString();
}

void rebasePicturePaths(document::Document& document, const QString& folder) {
    document.edit("Move pictures", [&](edit::Draft& draft) {
        for (StageItem& item : draft.stage().items) {
            if (const QString path = pathOfPicture(document, item.picture); QFileInfo::exists(path) && !isBuiltIn(path))
                item.picture = QDir(folder).relativeFilePath(path).toStdString();
        }
    });
}

std::optional<QString> copyRelatedFiles(const Machine& machine, const QString& builtInPath, const QString& path) {
    std::map<QString, QString> copies;
    for (const StageItem& item : machine.stage.items) {
        if (const QString name = QDir::cleanPath(toQt(item.picture));
            QDir::isRelativePath(name) && !name.startsWith(".."))
            copies[name] = name;
    }
    // Named for the machine, so that they do not run on others in that folder.
    const QString prefix = toQt(simulate::scenarioPrefixOf(QFileInfo(path).fileName().toStdString()));
    const QString oldPrefix = toQt(simulate::scenarioPrefixOf(QFileInfo(builtInPath).fileName().toStdString()));
    for (const QString& name : scenarioNamesBeside(builtInPath))
        copies[name] = prefix + name.mid(name.startsWith(oldPrefix) ? oldPrefix.size() : 0);
    for (const auto& [from, to] : copies) {
        const QFileInfo original(QFileInfo(builtInPath).dir(), from);
        const QFileInfo copy(QFileInfo(path).dir(), to);
        if (!original.isFile() || copy.exists())
            continue;
        copy.dir().mkpath(".");
        if (const auto failure = writeFileAtomically(copy.filePath(), *readFileBytes(original.filePath())))
            return to + ": " + *failure;
    }
    return std::nullopt;
}

} // namespace stateyard::storage
