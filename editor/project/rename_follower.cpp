#include "editor/project/rename_follower.h"

#include "core/check/cover_files.h"
#include "core/exchange/exchange.h"
#include "core/files/line_ends.h"
#include "core/format/machine_file.h"
#include "core/support/containers.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/related_files.h"
#include "editor/widgets/dialogs.h"
#include "editor/widgets/quick_pick.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/use_dialogs.h"

#include <QDir>

namespace stateyard::project {
namespace {

using workspace::DocumentTab;
using Listing = std::vector<std::pair<QString, QStringList>>;

std::vector<std::string> pathsAround(const ProjectModel& model, const DocumentTab& tab) {
    return mapTo<std::string>(model.machinesAround(tab.file.sourcePath()),
                              [](const QString& path) { return path.toStdString(); });
}

Listing listingOf(const std::vector<FileChange>& changes, const QString& folder) {
    Listing files;
    for (const FileChange& change : changes) {
        QStringList& lines = files.emplace_back(QDir(folder).relativeFilePath(toQt(change.path)), QStringList()).second;
        for (const std::string& line : change.summary)
            lines.push_back(toQt(line));
    }
    return files;
}

// Gives the reason if it fails.
std::optional<QString> applyChange(const FileChange& change, workspace::Tabs& tabs) {
    const QString path = toQt(change.path);
    if (DocumentTab* open = change.edit ? tabs.tabOf(path) : nullptr) {
        const bool wasSaved =
            !open->document.isModified() && !open->file.path().isEmpty() && !open->file.differsOnDisk();
        open->document.applyEdit("Follow a rename", *change.edit, std::nullopt);
        // Work that the user has not saved is not saved for them.
        return wasSaved ? open->file.save(path) : std::nullopt;
    }
    const auto old = storage::readFileBytes(path);
    if (!old)
        return toQt(old.error().message);
    if (!change.edit)
        return storage::writeFileAtomically(path, check::withChecksumKept(*old, change.text));
    auto machine = format::readMachine(*old);
    if (!machine)
        return toQt(machine.error().message);
    edit::Identities identities;
    identities.remember(*machine);
    change.edit->redo(*machine);
    return storage::writeFileAtomically(path,
                                        files::withLineEndsOf(*old, format::writeMachine(identities.pinned(*machine))));
}

void applyAll(const std::vector<FileChange>& changes, DocumentTab& tab, workspace::Tabs& tabs) {
    QStringList failures;
    for (const FileChange& change : changes) {
        if (const auto failure = applyChange(change, tabs))
            failures.push_back(QFileInfo(toQt(change.path)).fileName() + ": " + *failure);
    }
    if (!failures.isEmpty())
        widgets::showError(tab.page, "Not every file could be updated.", failures.join('\n'));
    else if (!changes.empty())
        tab.document.showMessage("Updated " + counted(changes.size(), "file") + ".");
}

bool isSameList(const std::vector<FileChange>& one, const std::vector<FileChange>& other) {
    return std::ranges::equal(one, other, [](const FileChange& a, const FileChange& b) {
        return a.path == b.path && a.summary == b.summary;
    });
}

void moveFile(DocumentTab& tab, workspace::Tabs& tabs, const ProjectModel& model, const QString& name) {
    const QString to = QDir(tab.document.folder()).filePath(name);
    const auto changesNow = [&] {
        return changesForMove(readMembers(pathsAround(model, tab), storage::readerOf({}, tabs.openCopies())),
                              tab.file.path().toStdString(), to.toStdString());
    };
    Listing files = listingOf(changesNow(), tab.document.folder());
    for (const auto& [from, renamed] : storage::scenariosNamedFor(tab.file.path(), to))
        files.push_back({QFileInfo(from).fileName(), {"becomes " + QFileInfo(renamed).fileName()}});
    if (!files.empty() &&
        !widgets::confirmChanges(tab.page,
                                 tab.file.displayName() + " becomes " + name + ". These files change with it.", files))
        return;
    // The files may have changed while the dialog was open.
    const std::vector<FileChange> changes = changesNow();
    if (const auto failure = tab.file.moveTo(to))
        return widgets::showError(tab.page, "The file could not be renamed.", *failure);
    applyAll(changes, tab, tabs);
}

} // namespace

RenameFollower::RenameFollower(DocumentTab& tab, workspace::Tabs& tabs, const ProjectModel& model)
    : QObject(&tab.page), tab_(tab), tabs_(tabs), model_(model), known_(tab.document.machine()),
      notice_(new widgets::NoticeBar) {
    notice_->addButton("Review and update…", [this] { review(); });
    notice_->addButton("Leave them", [this] {
        known_ = tab_.document.machine();
        follow();
    });
    tab.addBar(notice_);
    tab.hasOutdatedUsers = [this] { return !tab_.document.isModified() && hasChanged_ && !pendingChanges().empty(); };
    connect(&tab.document, &document::Document::changed, this,
            [this](const edit::Edit& edit) { hasChanged_ = hasChanged_ || (!edit.empty() && edit.changesMeaning()); });
    connect(&tabs, &workspace::Tabs::machinesChanged, this, &RenameFollower::follow);
}

std::vector<FileChange> RenameFollower::pendingChanges() const {
    const QString& path = tab_.file.sourcePath();
    if (path.isEmpty() || tabs_.tabOf(path) != &tab_)
        return {};
    std::vector<FileChange> changes =
        changesForRenames(pathsAround(model_, tab_), storage::readerOf({}, tabs_.openCopies()), {}, path.toStdString(),
                          known_, tab_.document.machine());
    std::erase_if(changes, [this](const FileChange& one) {
        return storage::isBuiltIn(toQt(one.path)) && tabs_.tabOf(toQt(one.path)) == nullptr;
    });
    return changes;
}

void RenameFollower::follow() {
    if (!hasChanged_)
        return;
    const std::size_t count = pendingChanges().size();
    notice_->showText(count == 0
                          ? QString()
                          : (count == 1 ? QString("Another file uses") : QString("%1 other files use").arg(count)) +
                                " a name that has changed here.");
    // While it has errors, a name may be half typed.
    if (count == 0 && tab_.document.compilation().program) {
        known_ = tab_.document.machine();
        hasChanged_ = false;
    }
}

void RenameFollower::review() {
    if (!tab_.commitInput())
        return;
    const std::vector<FileChange> shown = pendingChanges();
    Listing files = listingOf(shown, tab_.document.folder());
    tab_.scenarios.reread();
    const bool hasOwn = !tab_.file.path().isEmpty() && tab_.scenarios.outdated() > 0;
    if (hasOwn)
        files.push_back({toQt(counted(tab_.scenarios.outdated(), "scenario")) + " of " + tab_.file.displayName(), {}});
    if (!files.empty() &&
        !widgets::confirmChanges(tab_.page,
                                 "These files use a name that has changed in " + tab_.file.displayName() + ".", files))
        return;
    if (!tab_.file.path().isEmpty() && !tab_.save())
        return;
    const std::vector<FileChange> changes = pendingChanges();
    if (!isSameList(changes, shown))
        return review();
    known_ = tab_.document.machine();
    applyAll(changes, tab_, tabs_);
    if (const auto failure = hasOwn ? tab_.scenarios.applyRenames() : std::nullopt)
        widgets::showError(tab_.page, "Not every scenario could be updated.", *failure);
    follow();
}

void renameFile(DocumentTab& tab, workspace::Tabs& tabs, const ProjectModel& model) {
    if (tab.scenarios.outdated() > 0)
        return tab.document.showMessage(
            "First answer the notice about its scenarios, which use a name that has changed.");
    const auto choices = [&](const QString& typed) -> std::vector<widgets::QuickPick::Choice> {
        auto name = storage::fileNameFor(typed, simulate::machineEnding);
        if (name && *name == QFileInfo(tab.file.path()).fileName())
            return {{"Type a new name.", {}}};
        // On Windows, its name with other capitals leads to the file itself.
        if (name && QFileInfo(QDir(tab.document.folder()), *name) != QFileInfo(tab.file.path()))
            name = workspace::newMachineFileName(tab.document.folder(), typed);
        if (!name)
            return {{toQt(name.error()), {}}};
        return {{"Rename the file to " + *name, "and update its users",
                 [&, name = *name] { moveFile(tab, tabs, model, name); }}};
    };
    new widgets::QuickPick(tab.view, "The file's new name",
                           toQt(exchange::baseNameOf(QFileInfo(tab.file.path()).filesystemFilePath())), choices);
}

} // namespace stateyard::project
