// Shares one plugin's world among the tabs of its machines. The tab of the watched unit runs the world, and the run
// moves to another tab when another unit is picked or hits a breakpoint.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/run/playback.h"
#include "editor/widgets/notice_bar.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/tabs.h"
#include "editor/world/world_plugin.h"

namespace stateyard::world {

class WorldController final : public QObject, private run::WorldProvider {
public:
    WorldController(std::shared_ptr<const WorldPlugin> plugin, workspace::Tabs& tabs);

    // Whoever shows it takes it over.
    QWidget* panel() const { return panel_; }
    // For each tab as it opens. It takes part for as long as its machine is one of the plugin's.
    void follow(workspace::DocumentTab& tab);
    // For the tab that has come to the front. False if it takes no part.
    bool focus(workspace::DocumentTab& tab);

private:
    simulate::WatchedUnit createWorld(const run::Playback& playback, const std::shared_ptr<const Program>& program,
                                      bool repeatsARun) override;
    run::BreakpointMatcher matcherFor(const Instance& instance) override;

    void updateMembership(workspace::DocumentTab& tab);
    std::optional<std::size_t> roleOf(const workspace::DocumentTab& tab) const;
    workspace::DocumentTab* tabFor(std::size_t role) const;
    workspace::DocumentTab* runningTab() const;
    QString pathOf(const QString& name) const;
    Expected<std::shared_ptr<const Program>, std::string> programFor(std::size_t role, const ReadFile& read) const;
    Expected<WorldFiles, std::string> collectFiles(const ReadFile& read) const;
    Expected<WorldFiles, std::string> collectCurrentFiles() const;
    simulate::WatchedUnit build(std::size_t role, const std::shared_ptr<const Program>& program);
    std::optional<simulate::UnitId> unitToWatch(const simulate::World& world, std::size_t role) const;
    void moveRunTo(workspace::DocumentTab& tab);
    void pick(simulate::UnitId unit);
    void followEdits();
    void showPreview();
    void showRun(const workspace::DocumentTab& tab);

    std::shared_ptr<const WorldPlugin> plugin_;
    workspace::Tabs& tabs_;
    std::vector<workspace::DocumentTab*> members_; // the one that was last in front comes first
    QWidget* panel_;
    widgets::NoticeBar* error_;
    WorldView* view_;
    simulate::WatchedUnit shown_;
    std::vector<std::shared_ptr<const Program>> programs_; // of the world shown, by role
    std::map<std::size_t, simulate::UnitId> picked_;       // by role
    bool tabWasClosed_ = false;                            // since that world was built, so a file may have to stand in
    // For the length of a run, so that its past stays what it was.
    std::map<QString, Expected<std::string, json::ReadError>> filesRead_;
    Debouncer followSoon_{0, [this] { followEdits(); }};
};

} // namespace stateyard::world
