#include "editor/storage/related_files.h"

#include "core/edit/use_references.h"
#include "core/simulate/scenario_suite.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/picture_paths.h"
#include "editor/storage/document_file.h"

#include <QDir>
#include <QRegularExpression>

namespace stateyard::storage {
namespace {

QString renamedScenario(const QString& name, const QString& machinePath, const QString& newPath) {
    const QString old = scenarioPrefixOf(machinePath);
    return scenarioPrefixOf(newPath) + name.mid(name.startsWith(old) ? old.size() : 0);
}

// Each with the name that its copy gets.
std::map<QString, QString> namesToCopy(const Machine& machine, const QString& builtInPath, const QString& path) {
    const QDir source = QFileInfo(builtInPath).dir();
    std::map<QString, QString> copies;
    const auto add = [&](const std::string& written) {
        if (const QString name = QDir::cleanPath(toQt(written)); QDir::isRelativePath(name) && !name.startsWith(".."))
            copies[name] = name;
    };
    for (const StageItem& item : machine.stage.items)
        add(item.picture);
    for (const UsedFile* used : machine.allUsedFiles()) {
        add(used->path);
        for (const StageItem& item : used->machine ? used->machine->stage.items : std::vector<StageItem>())
            add(format::pathOfUsed(used->path, item.picture));
        for (const QString& name : scenarioNamesBeside(source.filePath(toQt(used->path))))
            add(format::pathOfUsed(used->path, name.toStdString()));
    }
    // Named for the machine, so that they do not run on others in that folder.
    for (const QString& name : scenarioNamesBeside(builtInPath))
        copies[name] = renamedScenario(name, builtInPath, path);
    return copies;
}

} // namespace

QString scenarioPrefixOf(const QString& machinePath) {
    return toQt(simulate::scenarioPrefixOf(QFileInfo(machinePath).fileName().toStdString()));
}

Expected<QString, std::string> fileNameFor(const QString& typed, std::string_view ending) {
    QString stem = typed.simplified().replace(' ', '-');
    if (stem.endsWith(toQt(ending)))
        stem.chop(std::ssize(ending));
    if (stem.isEmpty())
        return std::string("Type a name.");
    if (stem.contains(QRegularExpression(R"(^\.|[/\\:*?"<>|])")))
        return std::string(R"(A file's name cannot begin with a dot, or contain any of / \ : * ? " < > |)");
    return stem + toQt(ending);
}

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

std::map<QString, QString> scenariosNamedFor(const QString& machinePath, const QString& newPath) {
    std::map<QString, QString> paths;
    for (const QString& name : scenarioNamesBeside(machinePath)) {
        if (name.startsWith(scenarioPrefixOf(machinePath)))
            paths[QFileInfo(machinePath).dir().filePath(name)] =
                QFileInfo(newPath).dir().filePath(renamedScenario(name, machinePath, newPath));
    }
    return paths;
}

std::string nameOfPicture(const document::Document& document, const QString& path) {
    const bool hasFolder = !document.folder().isEmpty() && !isBuiltIn(document.folder());
    return (hasFolder ? QDir(document.folder()).relativeFilePath(path) : path).toStdString();
}

void rebasePaths(document::Document& document, const QString& folder) {
    const auto moved = [&](const std::string& written) {
        const QString path = pathIn(document.folder(), written);
        return !document.folder().isEmpty() && QFileInfo::exists(path) ? wayFrom(folder, path).value_or(written)
                                                                       : written;
    };
    document.edit("Keep the paths to other files", [&](edit::Draft& draft) {
        for (StageItem& item : draft.stage().items) {
            if (const QString path = pathOfPicture(document, item.picture); QFileInfo::exists(path) && !isBuiltIn(path))
                item.picture = QDir(folder).relativeFilePath(path).toStdString();
        }
        edit::moveUsedFiles(draft, moved);
    });
}

std::optional<QString> copyRelatedFiles(const Machine& machine, const QString& builtInPath, const QString& path) {
    const QDir source = QFileInfo(builtInPath).dir();
    std::optional<QString> clash;
    for (const auto& [from, to] : namesToCopy(machine, builtInPath, path)) {
        const QFileInfo original(source, from);
        const QFileInfo copy(QFileInfo(path).dir(), to);
        if (!original.isFile())
            continue;
        const std::string bytes = *readFileBytes(original.filePath());
        if (copy.exists()) {
            if (const auto there = readFileBytes(copy.filePath());
                to.endsWith(toQt(simulate::machineEnding)) && (!there || *there != bytes))
                clash = "The folder has another " + to + " already, and the machine now uses that one.";
            continue;
        }
        copy.dir().mkpath(".");
        if (const auto failure = writeFileAtomically(copy.filePath(), bytes))
            return to + ": " + *failure;
    }
    return clash;
}

} // namespace stateyard::storage
