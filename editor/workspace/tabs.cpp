#include "editor/workspace/tabs.h"

#include "core/exchange/exchange.h"
#include "core/simulate/scenario_suite.h"
#include "editor/base/qt_conversions.h"
#include "editor/files/recent_files.h"
#include "editor/files/related_files.h"
#include "editor/widgets/dialogs.h"
#include "editor/workspace/workspace.h"

#include <QDir>
#include <QTabBar>

namespace stateyard {
namespace {

// Generated classes, saves and the live link all go by the machine's name.
void nameAfterFile(Document& document, const QString& path) {
    QString name =
        toQt(baseNameOf(QFileInfo(path).filesystemFilePath())).replace('-', ' ').replace('_', ' ').simplified();
    name = capitalised(name);
    if (document.machine().name() == Machine().name() && !name.isEmpty())
        document.edit("Name the machine", [&](Draft& draft) { draft.state(rootState).name = name.toStdString(); });
}

} // namespace

Tabs::Tabs()
    : folder_(recentFiles().isEmpty() ? QDir::currentPath() : QFileInfo(recentFiles().front()).absolutePath()) {
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    tabBar()->setFocusPolicy(Qt::NoFocus);
    connect(this, &QTabWidget::tabCloseRequested, this, &Tabs::closeTab);
}

Tabs::~Tabs() {
    blockSignals(true);
    workspaces_.clear();
}

Workspace* Tabs::workspaceAt(int index) const {
    const auto found = std::ranges::find(workspaces_, widget(index), [](const auto& open) { return &open->page; });
    return found == workspaces_.end() ? nullptr : found->get();
}

Workspace* Tabs::workspaceOf(const QString& path) const {
    const auto found = std::ranges::find_if(workspaces_, [file = QFileInfo(path)](const auto& open) {
        return file.exists() && !open->file.path().isEmpty() && QFileInfo(open->file.path()) == file;
    });
    return found == workspaces_.end() ? nullptr : found->get();
}

Workspace& Tabs::add(OpenedFile opened) {
    Workspace& workspace = *workspaces_.emplace_back(std::make_unique<Workspace>(std::move(opened)));
    emit added(workspace);
    setCurrentIndex(addTab(&workspace.page, {}));
    const auto retitle = [this, &workspace] { showTitle(workspace); };
    connect(&workspace.document.history(), &QUndoStack::indexChanged, &workspace.page, retitle);
    connect(&workspace.document.history(), &QUndoStack::cleanChanged, &workspace.page, retitle);
    connect(&workspace.file, &DocumentFile::saved, &workspace.page, retitle);
    retitle();
    workspace.view.setFocus();
    return workspace;
}

void Tabs::showTitle(Workspace& workspace) {
    const int index = indexOf(&workspace.page);
    const QString title = asButtonText(workspace.file.displayName()) + (workspace.document.isModified() ? " •" : "");
    if (tabText(index) != title)
        setTabText(index, title);
    setTabToolTip(index, asToolTip(QDir::toNativeSeparators(workspace.file.path())));
}

void Tabs::noteFile(const QString& path) {
    folder_ = QFileInfo(path).absolutePath();
    addRecentFile(QFileInfo(path).absoluteFilePath());
    emit filesChanged();
}

std::optional<QString> Tabs::openFile(const QString& path) {
    if (Workspace* open = workspaceOf(path)) {
        setCurrentWidget(&open->page);
        return std::nullopt;
    }
    auto opened = openMachineFile(path);
    if (!opened)
        return opened.error();
    add(std::move(*opened));
    if (!isBuiltIn(path))
        noteFile(path);
    return std::nullopt;
}

void Tabs::openFiles(const QStringList& paths) {
    for (const QString& path : paths) {
        if (const auto failure = openFile(path))
            showError(*window(), "The machine could not be opened.", *failure);
    }
}

void Tabs::openWithDialog() {
    openFiles(askWhatToOpen(*window(), folder_));
}

void Tabs::importWithDialog() {
    openFiles(askWhatToImport(*window(), folder_));
}

// As an edit of the file, where that can still be opened, so that Undo shows what was saved.
void Tabs::recoverUnsavedWork() {
    recoverAutosaves([this](RecoveredWork work) {
        auto original = openMachineFile(work.originalPath);
        const bool hasFile = original && workspaceOf(work.originalPath) == nullptr;
        // The work does not build on what the file holds now, so saving it must ask first.
        if (hasFile && fingerprintOf(original->bytes) != work.originalFingerprint)
            original->bytes.clear();
        Workspace& workspace = add(hasFile ? std::move(*original) : OpenedFile{Machine(), {}, {}, work.originalPath});
        workspace.document.replaceMachine("Recover", std::move(work.machine));
        workspace.view.fit();
        workspace.showRecoveredNotice();
        workspace.file.checkDisk();
        return workspace.autosave.writeNow();
    });
}

bool Tabs::save(Workspace& workspace, bool underNewName) {
    if (!workspace.commitInput()) {
        workspace.document.showMessage(
            "The machine was not saved. Fix the text that you are typing, or press Escape to discard it.");
        return false;
    }
    QString path = workspace.file.path();
    if (underNewName || path.isEmpty())
        path = askForFileToWrite(*window(), "Save the machine", "Machines", toQt(machineEnding),
                                 path.isEmpty() ? workspace.file.suggestedPath(toQt(machineEnding), folder_) : path);
    else if (workspace.file.differsOnDisk() &&
             !confirm(*window(), workspace.file.displayName() +
                                     " has changed on disk since it was opened. Overwrite those changes?"))
        return false;
    if (path.isEmpty())
        return false;
    if (workspace.file.path().isEmpty())
        nameAfterFile(workspace.document, path);
    if (const auto failure = workspace.file.save(path)) {
        showError(*window(), QDir::toNativeSeparators(path) + " could not be saved. The file on disk has not changed.",
                  *failure);
        return false;
    }
    noteFile(path);
    workspace.document.showMessage("Saved " + workspace.file.displayName());
    return true;
}

bool Tabs::mayClose(Workspace& workspace) {
    const auto mayLeaveScenarios = [&] {
        workspace.scenarios.reread();
        if (workspace.scenarios.outdated() == 0)
            return true;
        setCurrentWidget(&workspace.page);
        return confirm(*window(), "Scenarios of " + workspace.file.displayName() +
                                      " still use a name that has changed. Close without updating them?");
    };
    if (workspace.commitInput() && !workspace.document.isModified())
        return mayLeaveScenarios();
    setCurrentWidget(&workspace.page);
    const UnsavedChoice choice = askAboutUnsaved(*window(), workspace.file.displayName());
    return choice == UnsavedChoice::Save ? save(workspace, false) && mayLeaveScenarios()
                                         : choice == UnsavedChoice::Discard;
}

bool Tabs::closeTab(int index) {
    Workspace* workspace = workspaceAt(index);
    if (!mayClose(*workspace))
        return false;
    const auto entry = std::ranges::find(workspaces_, workspace, &std::unique_ptr<Workspace>::get);
    const std::unique_ptr<Workspace> closed = std::move(*entry);
    workspaces_.erase(entry);
    removeTab(index);
    return true;
}

bool Tabs::mayCloseAll() {
    return std::ranges::all_of(workspaces_, [this](const auto& open) { return mayClose(*open); });
}

} // namespace stateyard
