// Puts the live link into the window: choosing a game, and finding or opening the tab for each of its machines.
#pragma once

#include "editor/live/game_panel.h"
#include "editor/live/live_part.h"
#include "editor/workspace/tabs.h"

namespace stateyard::live {

class LiveController final : public QObject {
    Q_OBJECT

public:
    explicit LiveController(workspace::Tabs& tabs);

    GameLink& link() { return link_; }
    // Whoever shows it takes it over.
    QWidget* panel() const { return panel_; }
    // For each tab as it opens.
    void follow(workspace::DocumentTab& tab);
    // Null unless the game runs that tab's machine.
    LiveTab* boundTab(const workspace::DocumentTab* tab) const;
    // Whether the game runs its machine, alone or inside another.
    bool isInGame(const workspace::DocumentTab* tab) const;
    void apply(const workspace::DocumentTab& tab);
    void chooseGame(QWidget& over);

signals:
    void bindingsChanged();

private:
    LiveTab* tabFor(link::MachineNumber machine) const;
    void open(link::MachineNumber machine);
    void openCopy(link::MachineNumber machine);
    void pick(link::MachineNumber machine, link::InstanceNumber instance);
    void openFirstMachine();

    workspace::Tabs& tabs_;
    GameLink link_;
    InstanceWatcher watcher_{link_};
    GamePanel* panel_;
    std::vector<QPointer<LiveTab>> liveTabs_;
    std::vector<QPointer<LivePart>> liveParts_;
    bool hasJustChosen_ = false;
};

} // namespace stateyard::live
