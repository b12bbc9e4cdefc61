// Shares one plugin's world among the tabs of its machines. The tab of the watched unit runs the world, and the run
// moves to another tab when another unit is picked or hits a breakpoint.
#pragma once

#include "editor/base/debouncer.h"
#include "editor/run/playback.h"
#include "editor/world/world_plugin.h"

namespace stateyard {

class NoticeBar;
class Tabs;
class Workspace;

class WorldController final : public QObject, private WorldProvider {
public:
    WorldController(std::shared_ptr<const WorldPlugin> plugin, Tabs& tabs);

    // Whoever shows it takes it over.
    QWidget* panel() const { return panel_; }
    // For each tab as it opens. It takes part for as long as its machine is one of the plugin's.
    void follow(Workspace& workspace);
    // For the tab that has come to the front. False if it takes no part.
    bool focus(Workspace& workspace);

private:
    WatchedUnit createWorld(const Playback& playback, const std::shared_ptr<const Program>& program,
                            bool repeatsARun) override;
    BreakpointMatcher matcherFor(const Instance& instance) override;

    void updateMembership(Workspace& workspace);
    std::optional<std::size_t> roleOf(const Workspace& workspace) const;
    Workspace* tabFor(std::size_t role) const;
    Workspace* runningTab() const;
    QString pathOf(const QString& name) const;
    Expected<std::shared_ptr<const Program>, std::string> programFor(std::size_t role, const ReadFile& read) const;
    Expected<WorldFiles, std::string> collectFiles(const ReadFile& read) const;
    Expected<WorldFiles, std::string> collectCurrentFiles() const;
    WatchedUnit build(std::size_t role, const std::shared_ptr<const Program>& program);
    std::optional<UnitId> unitToWatch(const World& world, std::size_t role) const;
    void moveRunTo(Workspace& workspace);
    void pick(UnitId unit);
    void followEdits();
    void showPreview();
    void showRun(const Workspace& workspace);

    std::shared_ptr<const WorldPlugin> plugin_;
    Tabs& tabs_;
    std::vector<Workspace*> members_; // the one that was last in front comes first
    QWidget* panel_;
    NoticeBar* error_;
    WorldView* view_;
    WatchedUnit shown_;
    std::vector<std::shared_ptr<const Program>> programs_; // of the world shown, by role
    std::map<std::size_t, UnitId> picked_;                 // by role
    bool tabWasClosed_ = false;                            // since that world was built, so a file may have to stand in
    // For the length of a run, so that its past stays what it was.
    std::map<QString, Expected<std::string, ReadError>> filesRead_;
    Debouncer followSoon_{0, [this] { followEdits(); }};
};

} // namespace stateyard
