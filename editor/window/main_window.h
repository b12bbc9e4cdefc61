// The window: it opens and saves one machine at a time, and puts that machine's canvas and panels on show.
#pragma once

#include "editor/actions/actions.h"

#include <QMainWindow>

#include <memory>
#include <optional>

class QStackedWidget;

namespace stateyard {

struct Machine;
struct Workspace;

class MainWindow final : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    // Gives the reason if the file cannot be opened, and leaves the open machine alone.
    std::optional<QString> openFile(const QString& path);

    // Null on the start page.
    Workspace* workspace() const { return workspace_.get(); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QDockWidget* addDock(const QString& title, Qt::DockWidgetArea area);
    void connectFileActions();
    void newMachine();
    void openWithDialog();
    void openSample(const QString& resource);
    bool save(bool underNewName);
    bool mayLeave();
    void showMachine(Machine machine, const QString& path);
    void closeMachine();
    void refresh();
    QString displayName() const;

    Actions actions_;
    QStackedWidget* pages_;
    QDockWidget* declarations_;
    QDockWidget* run_;
    QDockWidget* inspector_;
    QDockWidget* problems_;
    QDockWidget* log_;
    std::unique_ptr<Workspace> workspace_;
    QString folder_;
};

} // namespace stateyard
