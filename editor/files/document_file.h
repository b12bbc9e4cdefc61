// The file that a document came from: saving to it, and noticing when something else changes it.
#pragma once

#include "core/edit/identity.h"
#include "core/support/expected.h"
#include "editor/document/document.h"

#include <QFileSystemWatcher>

namespace stateyard {

struct OpenedFile {
    Machine machine;
    QString path{}; // empty for a machine that has no file yet
    std::string bytes{};
};

// Gives the reason if it cannot.
Expected<OpenedFile, QString> openMachineFile(const QString& path);
// Replaces the file whole or not at all. Gives the reason if it fails.
std::optional<QString> writeWhole(const QString& path, const std::string& bytes);

QByteArray fingerprintOf(const std::string& bytes);

class DocumentFile final : public QObject {
    Q_OBJECT

public:
    DocumentFile(Document& document, QString path, std::string bytes);

    const QString& path() const { return path_; }
    QString displayName() const;
    // What saving would write.
    std::string contents() const;

    // Each gives the reason if it fails. Reloading is an undo step, so it loses nothing.
    std::optional<QString> save(const QString& path);
    std::optional<QString> reload();

    // Whether the file now holds something other than what was last opened or saved here. A missing file holds nothing.
    bool differsOnDisk() const;
    void lookAtDisk();
    void ignoreDifference();
    // Of what was last opened or saved here.
    QByteArray fingerprint() const { return fingerprintOf(bytes_); }

signals:
    void saved();
    void diskChecked(bool differs);

private:
    void watch();
    void agreeWithDisk(std::string bytes);

    Document& document_;
    QString path_;
    std::string bytes_;
    Identities identities_;
    QFileSystemWatcher watcher_;
    QTimer lookSoon_;
};

} // namespace stateyard
