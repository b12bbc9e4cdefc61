// The window: it puts the menus, the tabs and the panels together.
#pragma once

#include "editor/actions/actions.h"
#include "editor/live/live_controller.h"
#include "editor/panels/problem_status.h"
#include "editor/project/project_panel.h"
#include "editor/tuning/tuning_panel.h"
#include "editor/window/docks.h"
#include "editor/workspace/tabs.h"
#include "editor/world/world_controller.h"
#include "editor/world/world_plugin.h"

#include <QMainWindow>

#include <optional>

class QStackedWidget;

namespace stateyard::window {

class MainWindow final : public QMainWindow {
public:
    explicit MainWindow(const world::WorldPlugins& plugins = {});
    ~MainWindow() override;

    // Gives the reason if the file cannot be opened. A folder is opened as a project.
    std::optional<QString> openFile(const QString& path);
    // Opens what an editor that was killed had not saved.
    void recoverUnsavedWork();

    // Null on the start page.
    workspace::DocumentTab* tab() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool focusNextPrevChild(bool isForward) override;

private:
    template <typename Effect>
    void onAction(actions::ActionId id, const Effect& effect) {
        connect(&actions_[id], &QAction::triggered, this, effect);
    }
    void addStartPage();
    void connectWindowActions();
    void connectLayouts();
    void connectLiveLink();
    void connectProject();
    void openProject(const QString& folder);
    void openSample(const storage::OpenedFile& sample);
    void connectTab(workspace::DocumentTab& tab);
    void fillRecentMenu();
    void showCurrentPanels();
    void showCurrentTab();
    void refresh();

    actions::Actions actions_;
    Docks docks_;
    QStackedWidget* pages_;
    workspace::Tabs* tabs_;
    std::vector<std::unique_ptr<world::WorldController>> worlds_;
    std::unique_ptr<live::LiveController> live_;
    project::ProjectModel project_;
    project::ProjectPanel* projectPanel_;
    tuning::TuningPanel* tuningPanel_;
    panels::ProblemStatus* problemStatus_;
};

} // namespace stateyard::window
