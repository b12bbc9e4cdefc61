// Puts the panels where the chosen layout has them, and remembers what the user changes in each layout.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/window/panel_layouts.h"

#include <map>

class QDockWidget;
class QMainWindow;
class QMenu;

namespace stateyard::window {

class DockArranger final : public QObject {
    Q_OBJECT

public:
    DockArranger(QMainWindow& window, QMenu& menu);

    QDockWidget& operator[](Panel panel) const { return *docks_.at(panel); }
    PanelLayout layout() const { return layout_; }
    void setLayout(PanelLayout layout);
    // Only these have something to show now. With none, all are put away.
    void setAvailable(std::set<Panel> panels, double sceneAspect);
    bool isAvailable(Panel panel) const { return available_.contains(panel); }
    // If this layout lacks it, it changes to one that has it.
    void bringForward(Panel panel);
    // Only if it is shown.
    void raise(Panel panel);
    void resetLayout();
    void saveLayout();

signals:
    void layoutChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Arrangement {
        std::set<Panel> wanted;
        QByteArray places{}; // empty while the layout follows the window's size
        std::set<Panel> inFront{};
    };

    Arrangement& current() { return arrangements_.at(layout_); }
    LayoutInputs inputs() const;
    bool isInFront(Panel panel) const;
    void setWanted(Panel panel, bool isWanted);
    void keepPlaces();
    void noteFront();
    void arrange();
    void placeGroups();
    bool showWanted();
    void applySizes();
    void hideRedundantTitles();

    QMainWindow& window_;
    std::map<Panel, QDockWidget*> docks_;
    std::map<PanelLayout, Arrangement> arrangements_;
    PanelLayout layout_ = PanelLayout::Draw;
    std::set<Panel> available_;
    double sceneAspect_ = 0;
    bool isArranging_ = false;
    Debouncer resizeSoon_{0, [this] { applySizes(); }};
    Debouncer arrangeSoon_{60, [this] {
                               noteFront();
                               arrange();
                           }};
};

} // namespace stateyard::window
