// The machines of the open folder: who uses what, their problems, and the results of checking and testing them all.
#pragma once

#include "core/project/project.h"
#include "editor/base/background_job.h"
#include "editor/workspace/tabs.h"

namespace stateyard::project {

class ProjectModel final : public QObject {
    Q_OBJECT

public:
    struct Remark {
        Severity severity = Severity::Error;
        QString text;
        std::optional<Place> place{};
        QString scenario{};
    };
    struct Result {
        bool isGood = true;
        QString summary;
        std::vector<Remark> remarks{};
        bool counts = true; // false if there was nothing to try
    };
    struct Entry {
        Member member;
        std::vector<Remark> problems{};
        std::string behaviour{}; // the results last while this does
        std::optional<Result> checked{};
        std::optional<Result> tested{};
    };
    enum class Task : std::uint8_t { None, Check, Test };

    explicit ProjectModel(workspace::Tabs& tabs);

    void open(const QString& folder);
    // Empty if there is no project.
    const QString& folder() const { return folder_; }
    const std::vector<Entry>& entries() const { return entries_; }
    QString pathOf(const std::string& member) const { return storage::pathIn(folder_, member); }
    // The one that nothing uses and that uses the most. Empty if there is no machine.
    QString mainMachine() const;
    // Those of the project, or for a file outside it those beside that file, and those that are open.
    QStringList machinesAround(const QString& path) const;

    void start(Task task);
    void cancel();
    Task task() const { return task_; }

signals:
    void opened();
    void changed();

private:
    void reread();

    workspace::Tabs& tabs_;
    QString folder_;
    std::vector<Entry> entries_;
    Task task_ = Task::None;
    storage::PathWatcher watcher_;
    BackgroundJob job_;
};

} // namespace stateyard::project
