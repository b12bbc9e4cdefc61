#include "editor/storage/document_file.h"

#include "core/exchange/exchange.h"
#include "core/files/atomic_write.h"
#include "core/files/line_ends.h"
#include "core/format/machine_file.h"
#include "core/layout/import_layout.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/installed_files.h"
#include "editor/storage/related_files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace stateyard::storage {

Expected<std::string, json::ReadError> readFileBytes(const QString& path) {
    if (QFile file(path); isBuiltIn(path) && file.open(QFile::ReadOnly))
        return file.readAll().toStdString();
    return format::readTextFile(QFileInfo(path).filesystemAbsoluteFilePath());
}

Expected<OpenedFile, QString> openMachineFile(const QString& path) {
    // An installed sample is not the user's to change, so it opens as from the start page.
    const QString shipped = installedDataFolder().relativeFilePath(QFileInfo(path).absoluteFilePath());
    const bool isShipped = !isBuiltIn(path) && QDir::isRelativePath(shipped) && !shipped.startsWith("..");
    if (isShipped && QFile::exists(":/" + shipped))
        return openMachineFile(":/" + shipped);
    const auto failure = [&](const json::ReadError& error) {
        return toQt(format::describe(QDir::toNativeSeparators(path).toStdString(), error));
    };
    auto bytes = readFileBytes(path);
    if (!bytes)
        return failure(bytes.error());
    const QFileInfo file(path);
    auto imported = exchange::importMachine(file.filesystemFilePath(), *bytes);
    if (!imported)
        return failure(imported.error());
    Machine& machine = imported->machine;
    format::readUsedFiles(machine, file.fileName().toStdString(), readerOf(file.absolutePath()));
    if (isBuiltIn(path) || isShipped)
        return OpenedFile{std::move(machine), {}, {}, path};
    if (exchange::formatToRead(file.filesystemFilePath(), *bytes) == exchange::InputFormat::Machine)
        return OpenedFile{std::move(machine), file.absoluteFilePath(), std::move(*bytes)};
    if (!imported->hasEmbeddedMachine)
        layout::layOutImported(machine, document::TextLayout(machine));
    return OpenedFile{std::move(machine), {}, {}, file.absoluteFilePath(), std::move(imported->remarks)};
}

std::optional<QString> writeFileAtomically(const QString& path, const std::string& bytes) {
    const std::error_code error = files::replaceFileAtomically(QFileInfo(path).filesystemAbsoluteFilePath(), bytes);
    return error ? std::optional(QString::fromLocal8Bit(error.message().c_str())) : std::nullopt;
}

DocumentFile::DocumentFile(document::Document& document, const OpenedFile& opened)
    : document_(document), path_(opened.path), origin_(opened.origin), isImport_(opened.importRemarks.has_value()),
      bytes_(opened.bytes) {
    connect(&watcher_, &PathWatcher::changed, this, &DocumentFile::checkDisk);
    if (!path_.isEmpty())
        identities_.remember(document.machine());
    document.setFolder(sourcePath().isEmpty() ? QString() : QFileInfo(sourcePath()).absolutePath());
    for (const UsedFile* used :
         path_.isEmpty() && !isBuiltIn(origin_) ? document.machine().allUsedFiles() : std::vector<const UsedFile*>()) {
        if (used->machine)
            broughtAlong_[used->path] = used->text;
    }
    document.readUsedFiles = [this](Machine& machine) { readUsedFiles(machine); };
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (edit.changesUses() || edit.changesUsedFiles)
            watch();
    });
    watch();
}

void DocumentFile::readUsedFiles(Machine& machine) const {
    const format::FileReader reader = readerOf(document_.folder(), openCopies);
    format::readUsedFiles(machine, QFileInfo(sourcePath()).fileName().toStdString(),
                          [&](const std::string& path) -> Expected<format::FileContents, json::ReadError> {
                              if (broughtAlong_.contains(path))
                                  return format::FileContents{broughtAlong_.at(path)};
                              if (document_.folder().isEmpty())
                                  return json::ReadError{0, "save this machine first, so that it has a folder"};
                              return reader(path);
                          });
}

void DocumentFile::checkDisk() {
    watch();
    document_.refreshUsedFiles();
    if (!path_.isEmpty() && !QFileInfo::exists(path_) && !document_.isModified()) {
        document_.history().resetClean();
        document_.showMessage(displayName() + " is no longer on disk. Save it to keep it.");
    }
    emit diskChecked(differsOnDisk());
}

QByteArray fingerprintOf(const std::string& bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex();
}

// The folder too: git and most editors put a new file in the old one's place, which ends a watch on the file.
void DocumentFile::watch() {
    if (path_.isEmpty())
        return;
    QStringList paths{path_};
    for (const UsedFile* used : document_.machine().allUsedFiles())
        paths.push_back(pathIn(document_.folder(), used->path));
    for (const QString& file : QStringList(paths))
        paths.push_back(QFileInfo(file).absolutePath());
    watcher_.watchOnly(paths);
}

QString DocumentFile::displayName() const {
    if (!path_.isEmpty())
        return QFileInfo(path_).fileName();
    return isImport_ ? toQt(exchange::baseNameOf(QFileInfo(origin_).filesystemFilePath())) + " (imported)"
                     : toQt(document_.machine().name());
}

bool DocumentFile::wasImportedFrom(const QString& path) const {
    return isImport_ && QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(origin_);
}

QString DocumentFile::suggestedPath(const QString& ending, const QString& folder) const {
    if (const QFileInfo file(sourcePath()); isImport_ || !path_.isEmpty()) {
        const QString stem = file.dir().filePath(toQt(exchange::baseNameOf(file.filesystemFilePath())));
        return stem + (wasImportedFrom(stem + ending) ? "-exported" : "") + ending;
    }
    const QString stem = toQt(document_.machine().name())
                             .toLower()
                             .replace(QRegularExpression(R"([\s/\\:*?"<>|.]+)"), " ")
                             .trimmed()
                             .replace(' ', '-');
    return QDir(folder).filePath((stem.isEmpty() ? "untitled" : stem) + ending);
}

std::string DocumentFile::contents() const {
    return format::writeMachine(machineToSave());
}

void DocumentFile::markSaved(std::string bytes) {
    bytes_ = std::move(bytes);
    document_.history().setClean();
    watch();
    emit diskChecked(false);
    emit saved();
}

std::optional<QString> DocumentFile::save(const QString& path) {
    if (wasImportedFrom(path) ||
        exchange::formatByEnding(QFileInfo(path).filesystemFilePath()) == exchange::Format::XState)
        return "That file name is for another tool's format, but Save writes only Stateyard's. Use File > Export "
               "instead.";
    document_.endPreview();
    const QString folder = QFileInfo(path).absolutePath();
    const int stepsBefore = document_.history().index();
    if (folder != document_.folder())
        rebasePaths(document_, folder);
    const bool isCopy = !path_.isEmpty() && QFileInfo(path) != QFileInfo(path_);
    isNewCopy_ = isNewCopy_ || isCopy;
    if (isNewCopy_)
        identities_.forgetMachine();
    std::string bytes = files::withLineEndsOf(bytes_, contents());
    if (auto failure = writeFileAtomically(path, bytes)) {
        document_.history().setIndex(stepsBefore);
        return failure;
    }
    if (const auto failure =
            isBuiltIn(sourcePath()) ? copyRelatedFiles(document_.machine(), sourcePath(), path) : std::nullopt)
        emit relatedFileNotCopied(*failure);
    identities_.remember(machineToSave());
    if (isNewCopy_)
        identities_.forgetMachine();
    path_ = QFileInfo(path).absoluteFilePath();
    document_.setFolder(folder);
    broughtAlong_.clear();
    document_.refreshUsedFiles();
    markSaved(std::move(bytes));
    return std::nullopt;
}

std::optional<QString> DocumentFile::reload() {
    auto opened = openMachineFile(path_);
    if (!opened)
        return opened.error();
    if (opened->importRemarks)
        return "The file is now in another tool's format. Open it to import it.";
    document_.replaceMachine("Reload", std::move(opened->machine));
    identities_.remember(document_.machine());
    markSaved(std::move(opened->bytes));
    return std::nullopt;
}

std::optional<QString> DocumentFile::moveTo(const QString& path) {
    const std::map<QString, QString> scenarios = scenariosNamedFor(path_, path);
    for (const auto& [from, to] : scenarios) {
        if (QFileInfo::exists(to) && QFileInfo(to) != QFileInfo(from))
            return QFileInfo(to).fileName() + " already exists.";
    }
    if (QFile file(path_); !file.rename(path))
        return file.errorString();
    path_ = path;
    for (const auto& [from, to] : scenarios) {
        if (QFile file(from); !file.rename(to))
            emit relatedFileNotCopied(QFileInfo(from).fileName() + ": " + file.errorString());
    }
    watch();
    emit moved();
    return std::nullopt;
}

bool DocumentFile::differsOnDisk() const {
    if (path_.isEmpty())
        return false;
    const auto bytes = readFileBytes(path_);
    return bytes && *bytes != bytes_;
}

void DocumentFile::ignoreDifference() {
    if (auto bytes = readFileBytes(path_))
        bytes_ = std::move(*bytes);
    document_.history().resetClean();
    emit diskChecked(false);
}

} // namespace stateyard::storage
