#include "editor/storage/autosave.h"

#include "core/format/machine_file.h"
#include "editor/base/qt_conversions.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace stateyard::storage {
namespace {

constexpr const char* copyEnding = ".machine.json";
constexpr const char* originEnding = ".origin";
constexpr const char* lockEnding = ".lock";

} // namespace

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Autosave::Autosave(document::Document& document, const DocumentFile& file)
    : document_(document), file_(file), stem_(recoveryFolder() + "/" + QUuid::createUuid().toString(QUuid::Id128)),
      lock_(stem_ + lockEnding) {
    connect(&document.history(), &QUndoStack::indexChanged, this, [this] {
        if (!writeSoon_.isActive())
            writeSoon_.start();
    });
    connect(&file, &DocumentFile::saved, this, &Autosave::removeCopy);
}

void Autosave::update() {
    if (document_.isPreviewing())
        writeSoon_.start();
    else if (document_.isModified())
        writeNow();
    else
        removeCopy();
}

Autosave::~Autosave() {
    removeCopy();
}

bool Autosave::writeNow() {
    QDir().mkpath(recoveryFolder());
    if (!lock_.isLocked())
        lock_.tryLock(0);
    auto failure = writeFileAtomically(stem_ + originEnding,
                                       (file_.fingerprint() + "\n" + file_.sourcePath().toUtf8()).toStdString());
    if (!failure)
        failure = writeFileAtomically(stem_ + copyEnding, file_.contents());
    if (failure)
        document_.showMessage("No recovery copy could be written to " + QDir::toNativeSeparators(recoveryFolder()) +
                              ": " + *failure);
    return !failure;
}

void Autosave::removeCopy() {
    QFile::remove(stem_ + copyEnding);
    QFile::remove(stem_ + originEnding);
}

void recoverAutosaves(const std::function<bool(RecoveredWork)>& keep) {
    for (const QFileInfo& copy :
         QDir(recoveryFolder()).entryInfoList({QString("*") + copyEnding}, QDir::Files, QDir::Time | QDir::Reversed)) {
        const QString stem = copy.dir().filePath(copy.baseName());
        QLockFile lock(stem + lockEnding);
        // Only the death of its process frees a lock, however old it is.
        lock.setStaleLockTime(0);
        if (!lock.tryLock(0))
            continue;
        auto opened = openMachineFile(copy.filePath());
        const auto origin = format::readTextFile(QFileInfo(stem + originEnding).filesystemFilePath());
        const QString lines = origin ? toQt(*origin) : QString();
        if (opened && keep({std::move(opened->machine), lines.section('\n', 1), lines.section('\n', 0, 0).toUtf8()})) {
            QFile::remove(copy.filePath());
            QFile::remove(stem + originEnding);
        }
    }
}

} // namespace stateyard::storage
