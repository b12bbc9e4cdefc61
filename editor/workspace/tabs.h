// The open machines, a tab for each: opening, saving and closing them, with the questions that this needs.
#pragma once

#include "editor/storage/document_file.h"

#include <QTabWidget>

namespace stateyard::workspace {

class DocumentTab;

class Tabs final : public QTabWidget {
    Q_OBJECT

public:
    Tabs();
    ~Tabs() override;

    // Null when there is no tab.
    DocumentTab* current() const { return tabAt(currentIndex()); }

    std::vector<DocumentTab*> all() const;
    // Null unless that file is open. For a sample that is built in, it is the first copy.
    DocumentTab* tabOf(const QString& path) const;
    storage::OpenCopies openCopies() const;

    DocumentTab& add(storage::OpenedFile opened);
    // Goes to its tab if it is open already. Gives the reason if it cannot be opened.
    std::optional<QString> openFile(const QString& path);
    void openFiles(const QStringList& paths);
    // The same, but a sample that is open already is not opened again. Null after an error has been shown.
    DocumentTab* show(const QString& path);
    // Its tab, which is opened behind the current one if there is none. Or why it cannot be opened.
    Expected<DocumentTab*, QString> openBehind(const QString& path);
    void openWithDialog();
    void importWithDialog();
    void recoverUnsavedWork();

    // These return false if the user cancels or the save fails.
    bool save(DocumentTab& tab, bool underNewName);
    bool saveAll();
    bool closeTab(int index);
    bool mayCloseAll();

signals:
    void added(stateyard::workspace::DocumentTab& tab);
    void filesChanged();
    // A machine has been edited, or has been opened, saved or closed.
    void machinesChanged();

private:
    DocumentTab* tabAt(int index) const;
    DocumentTab& addBehind(storage::OpenedFile opened);
    void connectUses(DocumentTab& tab);
    void passOnEdits();
    void goInside(DocumentTab& from, const PlaceInUse& located);
    std::vector<DocumentTab*> unsavedMachinesNeededBy(DocumentTab& tab) const;
    bool mayClose(DocumentTab& tab);
    void showTitle(DocumentTab& tab);
    void noteFile(const QString& path);

    std::vector<std::unique_ptr<DocumentTab>> tabs_;
    QString folder_;
    bool meaningChanged_ = false; // since edits were last passed on
    Debouncer passOnSoon_{200, [this] { passOnEdits(); }};
};

} // namespace stateyard::workspace
