// The panels around the canvas. Each holds a page for every tab, and their arrangement is remembered.
#pragma once

#include <QObject>

#include <map>

class QDockWidget;
class QMainWindow;
class QMenu;

namespace stateyard {

class Workspace;

class Docks final : public QObject {
public:
    Docks(QMainWindow& window, QMenu& menu);

    void add(Workspace& workspace);
    // Null puts them all away, for the start page.
    void showFor(Workspace* workspace);
    void arrangeAsNew();
    void remember();

private:
    enum class Panel : std::uint8_t { Outline, Declarations, Inspector, Run, Problems, Log };

    static std::map<Panel, QWidget*> panelsOf(Workspace& workspace);
    void bringForward(Panel panel);
    void dropRepeatedTitles();

    QMainWindow& window_;
    std::map<Panel, QDockWidget*> docks_;
    QByteArray arrangement_; // while they are put away
    bool onShow_ = false;
};

} // namespace stateyard
