// The tunable values of one machine: a row for each, a column for the machine itself, and one for each use of it.
#pragma once

#include "core/edit/tunables.h"
#include "editor/project/project_model.h"

#include <QDateTime>

namespace stateyard::tuning {

struct Column {
    QString file;    // empty for the current tab, if that has no file
    std::string use; // the path of the using state; empty in the machine's own column
    QString title{};

    bool isUse() const { return !use.empty(); }
    bool operator==(const Column&) const = default;
};

struct TuningTable {
    std::vector<edit::Tunable> rows;
    std::vector<Column> columns;
    std::vector<std::vector<edit::ValueInUse>> cells; // by column
    Machine declaring = Machine();                    // only its declarations, for the enums
};

// Reads machines from their tabs where they are open, and else from disk.
class TableReader {
public:
    TableReader(const workspace::Tabs& tabs, const project::ProjectModel& project) : tabs_(tabs), project_(project) {}

    TuningTable read(const QString& subject);

private:
    struct User {
        Column column;
        const Machine* holder;
        StateHandle use;
    };

    const Machine* machineAt(const QString& path);
    void addUses(std::vector<User>& users, const QString& path, const QString& subject);

    const workspace::Tabs& tabs_;
    const project::ProjectModel& project_;
    std::map<QString, std::pair<QDateTime, std::optional<Machine>>> onDisk_;
};

// Null unless it is open. An empty path means the current tab.
workspace::DocumentTab* tabAt(const workspace::Tabs& tabs, const QString& path);
// By its whole path.
std::optional<StateHandle> findUse(const Machine& holder, const std::string& path);

} // namespace stateyard::tuning
