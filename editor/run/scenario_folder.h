// The scenarios beside a machine's file: it reads them, runs them off the UI thread, and carries renames into them.
#pragma once

#include "core/simulate/scenario_suite.h"
#include "editor/base/background_job.h"
#include "editor/base/debouncer.h"
#include "editor/run/machine_version.h"
#include "editor/storage/document_file.h"

namespace stateyard::run {

class ScenarioFolder final : public QObject {
    Q_OBJECT

public:
    struct Scenario {
        QString name; // of its file
        Expected<std::string, json::ReadError> text;
        std::optional<simulate::ScenarioResult> result{};
    };

    struct Covered {
        std::set<Element> reached;
        std::set<Element> missed{};
        // How many of how many, with those of the machines that it uses.
        std::pair<std::size_t, std::size_t> states{};
        std::pair<std::size_t, std::size_t> transitions{};
    };

    ScenarioFolder(document::Document& document, const storage::DocumentFile& file);

    const std::vector<Scenario>& scenarios() const { return scenarios_; }
    // Null until they have run, and while the machine has errors.
    const Covered* coverage() const { return coverage_ ? &*coverage_ : nullptr; }
    bool isRunning() const { return job_.isRunning(); }
    // From then on they run again whenever they or the machine change.
    void runAll();
    void cancel();
    void reread();
    // What the name of a scenario begins with if it is to run on this machine alone.
    QString prefix() const;

    // How many use names that the machine no longer has, and whether any of those runs on another machine too.
    std::size_t outdated() const { return renamed_.size(); }
    bool outdatedAreShared() const;
    // Gives the reason if a file cannot be written.
    std::optional<QString> applyRenames();
    void forgetRenames();

signals:
    void changed();

private:
    void follow();
    void findRenames();
    void startWorker();

    document::Document& document_;
    const storage::DocumentFile& file_;
    std::vector<Scenario> scenarios_;
    std::optional<Covered> coverage_;
    std::shared_ptr<const MachineVersion> latest_;
    std::map<QString, std::shared_ptr<const MachineVersion>> baseline_; // the machine whose names each scenario uses
    std::map<QString, std::string> renamed_;                            // their texts as they would be now
    bool keepsRunning_ = false;
    storage::PathWatcher watcher_;
    Debouncer followSoon_{250, [this] { follow(); }};
    BackgroundJob job_;
};

} // namespace stateyard::run
