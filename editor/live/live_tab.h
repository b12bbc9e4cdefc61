// Binds a tab to a machine of the attached game: compares their versions, shows instance counts, and applies edits.
#pragma once

#include "core/format/conversion.h"
#include "editor/live/game_link.h"
#include "editor/run/machine_version.h"
#include "editor/widgets/details_bar.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/widgets.h"
#include "editor/workspace/document_tab.h"

namespace stateyard::live {

class LiveTab final : public QObject {
    Q_OBJECT

public:
    LiveTab(workspace::DocumentTab& tab, GameLink& link);

    workspace::DocumentTab& documentTab() const { return tab_; }
    bool isBound() const { return !bindings_.empty(); }
    bool isBoundTo(link::MachineNumber machine) const { return bindings_.contains(machine); }
    // The game's version, in terms of this tab's diagram. Null unless the tab has had just that.
    std::shared_ptr<const run::MachineVersion> versionOf(link::MachineNumber machine) const;
    void apply();

signals:
    void bindingsChanged();
    void copyRequested(stateyard::link::MachineNumber machine);

private:
    struct Binding {
        std::shared_ptr<const run::MachineVersion> version{};
        std::vector<Machine> applied{}; // until the game has answered
        bool differs = true;
    };

    // Of the last reload, over all bindings.
    struct ReloadResult {
        bool isRefused = false;
        std::size_t instances = 0;
        std::vector<format::ImportNote> remarks{};
    };

    enum class Match : std::uint8_t { None, Copy, SameFile };

    Match matchWith(const GameMachine& machine) const;
    void updateBindings();
    void askForCopy();
    void onMachineChanged(link::MachineNumber machine);
    void compare();
    void report(const link::Reloaded& reloaded);
    void showCounts();
    void showNotice();

    workspace::DocumentTab& tab_;
    GameLink& link_;
    std::map<link::MachineNumber, Binding> bindings_;
    widgets::NoticeBar* notice_;
    QPushButton* openCopy_;
    QPushButton* apply_;
    widgets::DetailsBar* report_;
    std::map<std::string, Machine> knownVersions_; // by behaviour, the versions that a game has run
    std::optional<ReloadResult> outcome_;          // until the next edit
};

// "1 instance", "1,200 instances"
QString instancesText(std::size_t count);
std::vector<format::ImportNote> remarksOn(const link::Reloaded& reloaded);

} // namespace stateyard::live
