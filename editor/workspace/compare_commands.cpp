#include "editor/workspace/compare_commands.h"

#include "core/exchange/exchange.h"
#include "core/project/git_history.h"
#include "editor/base/qt_conversions.h"
#include "editor/review/compare_dialog.h"
#include "editor/review/conflict_dialog.h"
#include "editor/widgets/dialogs.h"
#include "editor/widgets/quick_pick.h"

#include <QDateTime>
#include <QFileInfo>

namespace stateyard::workspace {
namespace {

void showComparison(DocumentTab& tab, const QString& name, const QFileInfo& file,
                    Expected<format::Imported, json::ReadError> older) {
    if (!older)
        return widgets::showError(tab.page, "The other version could not be read.",
                                  toQt(format::describe(file.fileName().toStdString(), older.error())));
    review::CompareDialog(tab.page, tab.document, tab.file, std::move(older->machine), name).exec();
}

} // namespace

void compareWithSaved(DocumentTab& tab) {
    const QFileInfo file(tab.file.path());
    showComparison(tab, "the saved file", file, exchange::importMachineFile(file.filesystemFilePath()));
}

void compareWithCommit(DocumentTab& tab) {
    using widgets::QuickPick;
    constexpr int shortId = 7;
    const QFileInfo file(tab.file.path());
    const auto commits = project::commitsThatChanged(file.filesystemFilePath());
    if (!commits)
        return widgets::showError(tab.page, "There is no commit to compare with.",
                                  toQt(format::describe(file.fileName().toStdString(), {0, commits.error()})));
    // Later, so that the list has closed.
    const auto compareWith = [&tab, file](const QString& name, const std::string& revision) {
        return [&tab, file, name, revision] {
            QTimer::singleShot(0, &tab, [&tab, file, name, revision] {
                showComparison(tab, name, file, exchange::importFromRevision(file.filesystemFilePath(), revision));
            });
        };
    };
    std::vector<QuickPick::Choice> choices;
    for (const project::Commit& commit : *commits) {
        const QString id = toQt(commit.id).left(shortId);
        choices.push_back(
            {toQt(commit.summary),
             toQt(commit.author) + QDateTime::fromSecsSinceEpoch(commit.seconds).toString(", d MMM yyyy, ") + id,
             compareWith("the commit " + id, commit.id)});
    }
    new QuickPick(tab.view, "Choose a commit, or type a branch, a tag or an id", {},
                  [matches = widgets::bestMatchesAmong(std::move(choices)), compareWith](const QString& typed) {
                      std::vector<QuickPick::Choice> all = matches(typed);
                      std::erase_if(all, [](const QuickPick::Choice& choice) { return !choice.choose; });
                      if (const QString name = typed.trimmed(); !name.isEmpty())
                          all.push_back({name, "as a branch, a tag or an id", compareWith(name, name.toStdString())});
                      else if (all.empty())
                          all.push_back({"No commit of this branch has the file", {}});
                      return all;
                  });
}

void compareWithFile(DocumentTab& tab) {
    const QString path =
        widgets::askForMachine(tab.page, "Choose the version to compare with", QFileInfo(tab.file.path()).path());
    if (const QFileInfo file(path); !path.isEmpty())
        showComparison(tab, file.fileName(), file, exchange::importMachineFile(file.filesystemFilePath()));
}

void settleConflicts(DocumentTab& tab) {
    auto unsettled = compare::readConflicts(tab.document.machine());
    if (!unsettled)
        return widgets::showError(tab.page, "The conflicts could not be read.", toQt(unsettled.error()));
    if (review::ConflictDialog(tab.page, tab.document, tab.file, std::move(*unsettled)).exec() == QDialog::Accepted)
        tab.document.showMessage("The conflicts are settled. Save the file, and then add it in Git.");
}

widgets::NoticeBar* makeConflictNotice(DocumentTab& tab) {
    auto* notice = new widgets::NoticeBar;
    widgets::setRole(*notice, "failure");
    notice->addButton("Settle the conflicts…", [&tab] {
        if (tab.commitInput())
            settleConflicts(tab);
    });
    const auto show = [&tab, notice] {
        notice->showText(compare::hasConflicts(tab.document.machine())
                             ? "A merge left conflicts in this machine. It cannot run until they are settled."
                             : "");
    };
    QObject::connect(&tab.document, &document::Document::changed, notice, show);
    QTimer::singleShot(0, notice, show);
    return notice;
}

} // namespace stateyard::workspace
