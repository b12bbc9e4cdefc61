// Keeps a copy of unsaved work in the user's data folder, for as long as the document is open.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/storage/document_file.h"

#include <QLockFile>

namespace stateyard::storage {

class Autosave final : public QObject {
public:
    Autosave(document::Document& document, const DocumentFile& file);
    ~Autosave() override;

    // False, with a message, if the copy could not be written.
    bool writeNow();

private:
    void update();
    void removeCopy();

    document::Document& document_;
    const DocumentFile& file_;
    QString stem_;
    QLockFile lock_;
    Debouncer writeSoon_{2000, [this] { update(); }};
};

struct RecoveredWork {
    Machine machine;
    QString originalPath; // empty if it never had a file
    QByteArray originalFingerprint;
};

QString recoveryFolder();

// Hands over each copy whose editor is no longer running, and deletes those for which `keep` returns true.
void recoverAutosaves(const std::function<bool(RecoveredWork)>& keep);

} // namespace stateyard::storage
