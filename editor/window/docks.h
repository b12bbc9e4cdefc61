// Fills the panels around the canvas with the current tab's pages, and changes the layout as the work changes.
#pragma once

#include "editor/window/dock_arranger.h"
#include "editor/workspace/document_tab.h"

namespace stateyard::window {

class Docks final : public QObject {
public:
    Docks(QMainWindow& window, QMenu& menu);

    DockArranger& arranger() { return arranger_; }
    void add(workspace::DocumentTab& tab);
    // One that is no tab's own.
    void addPage(Panel panel, QWidget* page);
    void setHasGame(bool hasGame);
    // From then on it is shown whenever the others are.
    void showProject();
    // Without a tab they are all put away, for the start page. `world` is its world's panel, if it has one.
    void showFor(workspace::DocumentTab* tab, QWidget* world);
    // As the user asks, so it stays when a run stops.
    void chooseLayout(PanelLayout layout);
    // In Play if it has a scene. Until it runs, the panels below the canvas leave their room to the diagram.
    void showSample();
    // Asks for a panel by name, brings it forward and gives it the keyboard.
    void goToPanel(QWidget& owner);
    void goTo(Panel panel);

private:
    void followRun();
    void changeToPlay();
    void showPages();
    void showAvailable();
    workspace::DocumentTab& stageTab() const;

    QMainWindow& window_;
    DockArranger arranger_;
    workspace::DocumentTab* current_ = nullptr;
    workspace::DocumentTab* running_ = nullptr; // whose run the current one shows
    std::optional<PanelLayout> layoutAfterRun_;
    bool isRunning_ = false;
    bool isFirstLook_ = false;
    bool hasWorld_ = false;
    bool hasGame_ = false;
    bool hasProject_ = false;
    bool isProjectNew_ = false;
};

} // namespace stateyard::window
