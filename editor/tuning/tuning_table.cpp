#include "editor/tuning/tuning_table.h"

#include "core/support/containers.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/related_files.h"
#include "editor/workspace/document_tab.h"

#include <QFileInfo>

namespace stateyard::tuning {

workspace::DocumentTab* tabAt(const workspace::Tabs& tabs, const QString& path) {
    return path.isEmpty() || (tabs.current() != nullptr && tabs.current()->file.sourcePath() == path)
               ? tabs.current()
               : tabs.tabOf(path);
}

std::optional<StateHandle> findUse(const Machine& holder, const std::string& path) {
    const std::vector<StateHandle> states = holder.subtree();
    const auto found =
        std::ranges::find_if(states, [&](StateHandle one) { return holder[one].use && holder.path(one) == path; });
    return found != states.end() ? std::optional(*found) : std::nullopt;
}

const Machine* TableReader::machineAt(const QString& path) {
    if (const workspace::DocumentTab* open = tabAt(tabs_, path))
        return &open->document.machine();
    auto& [readAt, machine] = onDisk_[path];
    if (const QDateTime modified = QFileInfo(path).lastModified(); !machine || modified != readAt) {
        auto opened = storage::openMachineFile(path);
        machine = opened ? std::optional(std::move(opened->machine)) : std::nullopt;
        readAt = modified;
    }
    return machine ? &*machine : nullptr;
}

void TableReader::addUses(std::vector<User>& users, const QString& path, const QString& subject) {
    const Machine* holder = machineAt(path);
    if (holder == nullptr || subject.isEmpty())
        return;
    std::vector<StateHandle> uses = holder->subtree();
    const QString folder = path.isEmpty() ? QString() : QFileInfo(path).path();
    std::erase_if(uses, [&](StateHandle state) {
        return !(*holder)[state].use ||
               QFileInfo(storage::pathIn(folder, (*holder)[state].use->file)) != QFileInfo(subject);
    });
    if (uses.empty())
        return;
    const StateNames names(*holder);
    for (const StateHandle use : uses) {
        const bool goesByHolder = uses.size() == 1 && !(*holder)[use].isObject();
        const QString title = toQt(goesByHolder ? holder->name() : names.spell(use, rootState));
        users.push_back({{path, holder->path(use), title}, holder, use});
    }
}

TuningTable TableReader::read(const QString& subject) {
    const Machine* machine = machineAt(subject);
    if (machine == nullptr)
        return {};
    QStringList files = project_.machinesAround(subject);
    for (const workspace::DocumentTab* open : tabs_.all()) {
        if (open == tabs_.current() || storage::isBuiltIn(open->file.sourcePath()))
            files.push_back(open->file.sourcePath());
    }
    for (QString& file : files)
        file = file.isEmpty() ? file : QFileInfo(file).absoluteFilePath();
    files.removeDuplicates();
    std::vector<User> users;
    for (const QString& file : files)
        addUses(users, file, subject);

    TuningTable table;
    table.declaring.declarations = machine->declarations;
    std::set<std::string> setByUsers;
    for (const auto& [column, holder, use] : users)
        std::ranges::transform((*holder)[use].use->settings, std::inserter(setByUsers, setByUsers.end()),
                               &Setting::name);
    table.rows = edit::tunablesOf(*machine, setByUsers);
    table.columns.push_back({subject, {}, users.empty() ? "Value" : "Default"});
    table.cells.push_back(mapTo<edit::ValueInUse>(table.rows, [](const edit::Tunable& row) {
        return edit::ValueInUse{{}, row};
    }));
    std::map<QString, int> namesakes;
    for (User& user : users) {
        Column& column = user.column;
        if (const int number = ++namesakes[column.title]; number > 1)
            column.title += QString(" (%1)").arg(number);
        table.cells.push_back(mapTo<edit::ValueInUse>(table.rows, [&](const edit::Tunable& row) {
            return edit::valueInUse(*user.holder, user.use, *machine, row);
        }));
        table.columns.push_back(std::move(column));
    }
    return table;
}

} // namespace stateyard::tuning
