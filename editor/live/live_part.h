// Binds a tab to the machines of the attached game that use its machine, and applies its edits to all of them.
#pragma once

#include "editor/live/game_link.h"
#include "editor/workspace/document_tab.h"

namespace stateyard::live {

class LivePart final : public QObject {
    Q_OBJECT

public:
    LivePart(workspace::DocumentTab& tab, GameLink& link);

    const workspace::DocumentTab& documentTab() const { return tab_; }
    bool isBound() const { return !users_.empty(); }
    void apply();

signals:
    void bindingsChanged();

private:
    const UsedFile* ownFileIn(const GameMachine& machine) const;
    void compare();
    void report(const link::Reloaded& reloaded);

    workspace::DocumentTab& tab_;
    GameLink& link_;
    std::set<link::MachineNumber> users_;
    std::multiset<link::MachineNumber> awaited_;
    bool differs_ = false;
    widgets::NoticeBar* notice_;
    QPushButton* apply_;
    widgets::DetailsBar* report_;
};

} // namespace stateyard::live
