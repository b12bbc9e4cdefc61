#include "editor/project/project_model.h"

#include "core/edit/equivalence.h"
#include "editor/base/qt_conversions.h"
#include "editor/project/member_checks.h"
#include "editor/storage/related_files.h"
#include "editor/workspace/document_tab.h"

#include <QDirIterator>

namespace stateyard::project {
namespace {

std::vector<std::string> membersOf(const QString& folder) {
    if (!storage::isBuiltIn(folder))
        return machinesIn(QFileInfo(folder).filesystemAbsoluteFilePath());
    std::vector<std::string> paths;
    for (const QString& name : QDir(folder).entryList({"*.machine.json"}, QDir::Files))
        paths.push_back(name.toStdString());
    return paths;
}

} // namespace

ProjectModel::ProjectModel(workspace::Tabs& tabs) : tabs_(tabs) {
    connect(&watcher_, &storage::PathWatcher::changed, this, &ProjectModel::reread);
    connect(&tabs, &workspace::Tabs::machinesChanged, this, &ProjectModel::reread);
}

void ProjectModel::open(const QString& folder) {
    cancel();
    folder_ = QDir::cleanPath(QFileInfo(folder).absoluteFilePath());
    entries_.clear();
    reread();
    emit opened();
}

void ProjectModel::reread() {
    if (folder_.isEmpty())
        return;
    std::vector<Entry> before = std::exchange(entries_, {});
    QStringList watched{folder_};
    for (Member& member : readMembers(membersOf(folder_), storage::readerOf(folder_, tabs_.openCopies()))) {
        watched << pathOf(member.path) << QFileInfo(pathOf(member.path)).path();
        Entry& entry = entries_.emplace_back(Entry{std::move(member)});
        entry.behaviour = entry.member.machine ? edit::behaviourOf(*entry.member.machine) : "";
        const auto old = std::ranges::find(before, entry.member.path, [](const Entry& one) { return one.member.path; });
        const bool isSame = old != before.end() && entry.member.machine && old->behaviour == entry.behaviour &&
                            edit::haveSameHandles(*old->member.machine, *entry.member.machine);
        if (isSame)
            std::tie(entry.checked, entry.tested) = std::tie(old->checked, old->tested);
        // Compiling is most of the work, and a machine without problems gets none by being redrawn.
        if (!isSame || !old->problems.empty())
            entry.problems = problemsOf(entry.member);
    }
    watcher_.watchOnly(storage::isBuiltIn(folder_) ? QStringList() : watched);
    emit changed();
}

QString ProjectModel::mainMachine() const {
    const auto rank = [](const Entry& entry) {
        const Member& member = entry.member;
        return std::tuple(static_cast<bool>(member.machine), member.usedBy.empty(), member.uses.size());
    };
    const auto best = std::ranges::max_element(entries_, {}, rank);
    return best != entries_.end() && best->member.machine ? pathOf(best->member.path) : QString();
}

QStringList ProjectModel::machinesAround(const QString& path) const {
    QStringList paths;
    if (!folder_.isEmpty() && (path.isEmpty() || path.startsWith(folder_ + '/'))) {
        for (const Entry& entry : entries_)
            paths.push_back(pathOf(entry.member.path));
    } else if (!path.isEmpty()) {
        for (const QFileInfo& file : QFileInfo(path).dir().entryInfoList({"*.machine.json"}, QDir::Files))
            paths.push_back(file.absoluteFilePath());
    }
    for (const workspace::DocumentTab* open : tabs_.all()) {
        if (!open->file.path().isEmpty())
            paths.push_back(open->file.path());
    }
    paths.removeDuplicates();
    return paths;
}

void ProjectModel::cancel() {
    job_.cancel();
    task_ = Task::None;
    emit changed();
}

void ProjectModel::start(Task task) {
    job_.cancel();
    reread();
    task_ = task;
    const auto slot = task == Task::Check ? &Entry::checked : &Entry::tested;
    for (Entry& entry : entries_)
        (entry.*slot).reset();
    job_.start([this, task, slot, all = entries_, folder = folder_](const std::stop_token& cancelled) {
        for (const Entry& one : all) {
            const Result result = task == Task::Check
                                      ? checkMember(one.member, cancelled)
                                      : testMember(one.member, storage::pathIn(folder, one.member.path), cancelled);
            if (cancelled.stop_requested())
                break;
            job_.post([this, slot, result, path = one.member.path, behaviour = one.behaviour] {
                for (Entry& entry : entries_) {
                    if (entry.member.path == path && entry.behaviour == behaviour)
                        entry.*slot = result;
                }
                emit changed();
            });
        }
        return [this] { cancel(); };
    });
    emit changed();
}

} // namespace stateyard::project
