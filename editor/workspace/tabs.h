// The open machines, a tab for each: opening, saving and closing them, with the questions that this needs.
#pragma once

#include "editor/files/document_file.h"

#include <QTabWidget>

namespace stateyard {

class Workspace;

class Tabs final : public QTabWidget {
    Q_OBJECT

public:
    Tabs();
    ~Tabs() override;

    // Null when there is no tab.
    Workspace* current() const { return workspaceAt(currentIndex()); }

    Workspace& add(OpenedFile opened);
    // Goes to its tab if it is open already. Gives the reason if it cannot be opened.
    std::optional<QString> openFile(const QString& path);
    void openFiles(const QStringList& paths);
    void openWithDialog();
    void importWithDialog();
    void recoverUnsavedWork();

    // These return false if the user cancels or the save fails.
    bool save(Workspace& workspace, bool underNewName);
    bool closeTab(int index);
    bool mayCloseAll();

signals:
    void added(stateyard::Workspace& workspace);
    void filesChanged();

private:
    Workspace* workspaceAt(int index) const;
    Workspace* workspaceOf(const QString& path) const;
    bool mayClose(Workspace& workspace);
    void showTitle(Workspace& workspace);
    void noteFile(const QString& path);

    std::vector<std::unique_ptr<Workspace>> workspaces_;
    QString folder_;
};

} // namespace stateyard
