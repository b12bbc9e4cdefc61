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

    DocumentTab& add(storage::OpenedFile opened);
    // Goes to its tab if it is open already. Gives the reason if it cannot be opened.
    std::optional<QString> openFile(const QString& path);
    void openFiles(const QStringList& paths);
    void openWithDialog();
    void importWithDialog();
    void recoverUnsavedWork();

    // These return false if the user cancels or the save fails.
    bool save(DocumentTab& tab, bool underNewName);
    bool closeTab(int index);
    bool mayCloseAll();

signals:
    void added(stateyard::workspace::DocumentTab& tab);
    void filesChanged();

private:
    DocumentTab* tabAt(int index) const;
    DocumentTab* tabOf(const QString& path) const;
    bool mayClose(DocumentTab& tab);
    void showTitle(DocumentTab& tab);
    void noteFile(const QString& path);

    std::vector<std::unique_ptr<DocumentTab>> tabs_;
    QString folder_;
};

} // namespace stateyard::workspace
