// Opens and saves a document's file, and notices when another program changes it.
#pragma once

#include "core/edit/identity.h"
#include "core/format/conversion.h"
#include "core/json/json.h"
#include "editor/document/document.h"
#include "editor/storage/path_watcher.h"
#include "editor/storage/used_file_reader.h"

namespace stateyard::storage {

struct OpenedFile {
    Machine machine;
    QString path{}; // empty for a machine that has no file yet
    std::string bytes{};
    QString origin{}; // without a file, where it came from, for its pictures and scenarios
    // If `origin` is in another tool's format, which saving must not write over.
    std::optional<std::vector<format::ImportNote>> importRemarks{};
};

Expected<std::string, json::ReadError> readFileBytes(const QString& path);
// In any format that can be imported. Gives the reason if it cannot.
Expected<OpenedFile, QString> openMachineFile(const QString& path);
// Replaces the file whole or not at all. Gives the reason if it fails.
std::optional<QString> writeFileAtomically(const QString& path, const std::string& bytes);

QByteArray fingerprintOf(const std::string& bytes);

class DocumentFile final : public QObject {
    Q_OBJECT

public:
    // The document has taken the machine already.
    DocumentFile(document::Document& document, const OpenedFile& opened);

    const QString& path() const { return path_; }
    // The path, or without one, where the machine came from.
    const QString& sourcePath() const { return path_.isEmpty() ? origin_ : path_; }
    QString displayName() const;
    // Beside its file and named after it, or without one, in `folder` and named after the machine.
    QString suggestedPath(const QString& ending, const QString& folder) const;
    // What saving would write.
    Machine machineToSave() const { return identities_.afterPaste(document_.pasteOrigins).pinned(document_.machine()); }
    // After parts came from another version, which gave them their identities.
    void acceptIdentities() { identities_.remember(document_.machine()); }
    std::string contents() const;

    // Each gives the reason if it fails. Reloading is an undo step, so it loses nothing.
    std::optional<QString> save(const QString& path);
    std::optional<QString> reload();
    // Renames the file within its folder, and its scenarios with it. It saves nothing.
    std::optional<QString> moveTo(const QString& path);

    // Whether the file now holds something other than what was last opened or saved here. A missing file holds nothing.
    bool differsOnDisk() const;
    void checkDisk();
    void ignoreDifference();
    // Of what was last opened or saved here.
    QByteArray fingerprint() const { return fingerprintOf(bytes_); }

    // The files that it uses are taken from here, where they are open.
    OpenCopies openCopies;

signals:
    void saved();
    void moved();
    // The machine was saved, but a picture or scenario could not be copied with it.
    void relatedFileNotCopied(const QString& why);
    void diskChecked(bool differs);

private:
    bool wasImportedFrom(const QString& path) const;
    void readUsedFiles(Machine& machine) const;
    void watch();
    void markSaved(std::string bytes);

    document::Document& document_;
    QString path_;
    QString origin_;
    bool isImport_;
    bool isNewCopy_ = false; // made by Save As, so a new name does not keep the original's as its id
    std::string bytes_;
    edit::Identities identities_;
    std::map<std::string, std::string> broughtAlong_; // the used files of a machine that came from no file, by path
    PathWatcher watcher_;
};

} // namespace stateyard::storage
