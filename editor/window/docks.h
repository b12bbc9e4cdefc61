// The panels around the canvas. Each holds a page for every tab, and their arrangement is remembered.
#pragma once

#include "editor/workspace/document_tab.h"

#include <QObject>
#include <QSize>

#include <map>

class QDockWidget;
class QMainWindow;
class QMenu;

namespace stateyard::window {

class Docks final : public QObject {
public:
    Docks(QMainWindow& window, QMenu& menu);

    void add(workspace::DocumentTab& tab);
    void addWorld(QWidget* panel);
    void addGame(QWidget* panel);
    void setHasGame(bool hasGame);
    void addProject(QWidget* panel);
    // From then on it is shown whenever the others are.
    void showProject();
    // Without a tab they are all put away, for the start page. `world` is its world's panel, if it has one.
    void showFor(workspace::DocumentTab* tab, QWidget* world);
    void resetLayout();
    void saveLayout();
    // Asks for a panel by name, brings it forward and gives it the keyboard.
    void goToPanel(QWidget& owner);

private:
    enum class Panel : std::uint8_t {
        Outline,
        Game,
        Declarations,
        Scenarios,
        World,
        Stage,
        Inspector,
        Run,
        Check,
        Problems,
        Log,
        Timeline,
        Project
    };

    static std::map<Panel, QWidget*> panelsOf(workspace::DocumentTab& tab);
    void showPages();
    void bringForward(Panel panel);
    bool isInFront(Panel panel) const;
    void resize(Panel panel, QSize size);
    QSize firstSizeOf(Panel panel) const;
    void showWhileNeeded(Panel panel, bool needed);
    void showThoseNeeded();
    void showGame();
    void showProjectIfAny();
    workspace::DocumentTab& stageTab() const;
    void showAll(bool shown);
    void hideRedundantTitles();

    QMainWindow& window_;
    std::map<Panel, QDockWidget*> docks_;
    std::map<Panel, QSize> sizes_; // of those that come and go
    QByteArray arrangement_;       // while they are put away
    bool areShown_ = false;
    workspace::DocumentTab* current_ = nullptr;
    workspace::DocumentTab* running_ = nullptr; // whose run the current one shows
    bool hasWorld_ = false;
    bool hasGame_ = false;
    bool hasProject_ = false;
    bool isProjectNew_ = false;
};

} // namespace stateyard::window
