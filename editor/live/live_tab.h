// What one tab has to do with the attached game: which of its machines this is, whether the game's version is the one
// on show, how many instances are in each state, and applying edits.
#pragma once

#include "core/format/conversion.h"
#include "editor/live/game_link.h"
#include "editor/run/version.h"

class QPushButton;

namespace stateyard {

class Notice;
class ReportStrip;
class Workspace;

class LiveTab final : public QObject {
    Q_OBJECT

public:
    LiveTab(Workspace& workspace, GameLink& link);

    Workspace& workspace() const { return workspace_; }
    bool isTied() const { return !ties_.empty(); }
    bool isTiedTo(link::MachineNumber machine) const { return ties_.contains(machine); }
    // The game's version, in terms of this tab's diagram. Null unless the tab has had just that.
    std::shared_ptr<const Version> versionOf(link::MachineNumber machine) const;
    void apply();

signals:
    void tiesChanged();
    void copyWanted(stateyard::link::MachineNumber machine);

private:
    struct Tie {
        std::shared_ptr<const Version> version{};
        std::vector<Machine> applied{}; // until the game has answered
        bool differs = true;
    };

    // Of the last reload, over all ties.
    struct Reply {
        bool isRefused = false;
        std::size_t instances = 0;
        std::vector<ImportNote> remarks{};
    };

    enum class Likeness : std::uint8_t { None, Copy, SameFile };

    Likeness likenessTo(const GameMachine& machine) const;
    void tie();
    void askForCopy();
    void hearOf(link::MachineNumber machine);
    void compare();
    void report(const link::Reloaded& reloaded);
    void showCounts();
    void showNotice();

    Workspace& workspace_;
    GameLink& link_;
    std::map<link::MachineNumber, Tie> ties_;
    Notice* notice_;
    QPushButton* openCopy_;
    QPushButton* apply_;
    ReportStrip* report_;
    std::map<std::string, Machine> had_; // by behaviour, the versions that a game has run
    std::optional<Reply> outcome_;       // until the next edit
};

// "1 instance", "1,200 instances"
QString instancesText(std::size_t count);

} // namespace stateyard
