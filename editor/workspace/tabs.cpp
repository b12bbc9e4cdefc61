#include "editor/workspace/tabs.h"

#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/simulate/scenario_suite.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/recent_files.h"
#include "editor/storage/related_files.h"
#include "editor/widgets/dialogs.h"
#include "editor/workspace/document_tab.h"
#include "stateyard/load.h"

#include <QDir>
#include <QTabBar>

namespace stateyard::workspace {
namespace {

// Generated classes, saves and the live link all go by the machine's name.
void nameAfterFile(document::Document& document, const QString& path) {
    QString name = toQt(exchange::baseNameOf(QFileInfo(path).filesystemFilePath()))
                       .replace('-', ' ')
                       .replace('_', ' ')
                       .simplified();
    name = capitalised(name);
    if (document.machine().name() == Machine().name() && !name.isEmpty())
        document.edit("Name the machine",
                      [&](edit::Draft& draft) { draft.state(rootState).name = name.toStdString(); });
}

} // namespace

Tabs::Tabs()
    : folder_(storage::recentFiles().isEmpty() ? QDir::currentPath()
                                               : QFileInfo(storage::recentFiles().front()).absolutePath()) {
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    tabBar()->setFocusPolicy(Qt::NoFocus);
    connect(this, &QTabWidget::tabCloseRequested, this, &Tabs::closeTab);
    connect(this, &QTabWidget::currentChanged, this, [this] {
        if (passOnSoon_.isActive())
            passOnEdits();
    });
}

Tabs::~Tabs() {
    blockSignals(true);
    for (const auto& open : tabs_)
        open->showAsUsedBy(nullptr, {});
    tabs_.clear();
}

DocumentTab* Tabs::tabAt(int index) const {
    const auto found = std::ranges::find(tabs_, widget(index), [](const auto& open) { return &open->page; });
    return found == tabs_.end() ? nullptr : found->get();
}

DocumentTab* Tabs::tabOf(const QString& path) const {
    const auto found = std::ranges::find_if(tabs_, [&, file = QFileInfo(path)](const auto& open) {
        if (storage::isBuiltIn(path))
            return open->file.sourcePath() == path;
        return file.exists() && !open->file.path().isEmpty() && QFileInfo(open->file.path()) == file;
    });
    return found == tabs_.end() ? nullptr : found->get();
}

std::vector<DocumentTab*> Tabs::all() const {
    std::vector<DocumentTab*> open(tabs_.size());
    std::ranges::transform(tabs_, open.begin(), &std::unique_ptr<DocumentTab>::get);
    return open;
}

storage::OpenCopies Tabs::openCopies() const {
    return [this](const QString& path) -> std::optional<format::FileContents> {
        const DocumentTab* open = tabOf(path);
        if (open == nullptr)
            return std::nullopt;
        Machine machine = open->file.machineToSave();
        return format::FileContents{format::writeMachine(machine), std::move(machine)};
    };
}

void Tabs::connectUses(DocumentTab& tab) {
    tab.file.openCopies = openCopies();
    tab.document.refreshUsedFiles();
    tab.refreshUsedFiles = [this] {
        if (passOnSoon_.isActive())
            passOnEdits();
    };
    connect(&tab.document, &document::Document::changed, &tab.page, [this](const edit::Edit& edit) {
        if (edit.empty())
            return;
        meaningChanged_ = meaningChanged_ || edit.changesMeaning();
        passOnSoon_.start();
    });
    for (const auto signal : {&storage::DocumentFile::saved, &storage::DocumentFile::moved})
        connect(&tab.file, signal, &tab.page, [this] {
            meaningChanged_ = true;
            passOnSoon_.start();
        });
    connect(
        &tab.document, &document::Document::insideRequested, &tab.page,
        [this, &tab](const PlaceInUse& located) { goInside(tab, located); }, Qt::QueuedConnection);
    // The panels of its run are also shown beside the machines that it uses.
    connect(&tab.document, &document::Document::revealed, &tab.page, [this, &tab] {
        if (current() != nullptr && &current()->runTab() == &tab)
            setCurrentWidget(&tab.page);
    });
    passOnSoon_.start();
}

void Tabs::passOnEdits() {
    if (std::ranges::any_of(tabs_, [](const auto& open) { return open->document.isPreviewing(); }))
        return passOnSoon_.start();
    passOnSoon_.stop();
    const bool onlyDrawingChanged = !std::exchange(meaningChanged_, false);
    for (const auto& open : tabs_)
        open->document.refreshUsedFiles(onlyDrawingChanged);
    emit machinesChanged();
}

void Tabs::goInside(DocumentTab& from, const PlaceInUse& located) {
    DocumentTab& holder = from.runTab();
    std::vector<StateHandle> uses = from.shownRun.uses();
    uses.insert(uses.end(), located.uses.begin(), located.uses.end());
    const Machine* user = chainOfUses(holder.document.machine(), std::span(uses).first(uses.size() - 1)).machine;
    const UsedFile* file = user != nullptr && user->states.has(uses.back()) ? user->fileUsedBy(uses.back()) : nullptr;
    if (file == nullptr || !file->machine)
        return from.document.showMessage("The used machine could not be read. Locate its file, or fix it.");
    DocumentTab* inner = show(storage::pathIn(holder.document.folder(), file->path));
    if (inner == nullptr)
        return;
    inner->playback.stop();
    inner->showAsUsedBy(&holder, uses);
    if (located.place != Place{})
        inner->document.reveal(located.place);
}

DocumentTab* Tabs::show(const QString& path) {
    if (tabOf(path) == nullptr)
        openFiles({path});
    DocumentTab* open = tabOf(path);
    if (open != nullptr)
        setCurrentWidget(&open->page);
    return open;
}

Expected<DocumentTab*, QString> Tabs::openBehind(const QString& path) {
    if (DocumentTab* open = tabOf(path))
        return open;
    auto opened = storage::openMachineFile(path);
    if (!opened)
        return opened.error();
    return &addBehind(std::move(*opened));
}

DocumentTab& Tabs::add(storage::OpenedFile opened) {
    DocumentTab& tab = addBehind(std::move(opened));
    setCurrentWidget(&tab.page);
    tab.view.setFocus();
    return tab;
}

DocumentTab& Tabs::addBehind(storage::OpenedFile opened) {
    DocumentTab& tab = *tabs_.emplace_back(std::make_unique<DocumentTab>(std::move(opened)));
    connectUses(tab);
    emit added(tab);
    addTab(&tab.page, {});
    const auto retitle = [this, &tab] { showTitle(tab); };
    connect(&tab.document.history(), &QUndoStack::indexChanged, &tab.page, retitle);
    connect(&tab.document.history(), &QUndoStack::cleanChanged, &tab.page, retitle);
    connect(&tab.file, &storage::DocumentFile::saved, &tab.page, retitle);
    connect(&tab.file, &storage::DocumentFile::moved, &tab.page, retitle);
    retitle();
    return tab;
}

void Tabs::showTitle(DocumentTab& tab) {
    const int index = indexOf(&tab.page);
    const QString title = asButtonText(tab.file.displayName()) + (tab.document.isModified() ? " •" : "");
    if (tabText(index) != title)
        setTabText(index, title);
    setTabToolTip(index, asToolTip(QDir::toNativeSeparators(tab.file.path())));
}

void Tabs::noteFile(const QString& path) {
    folder_ = QFileInfo(path).absolutePath();
    storage::addRecentFile(QFileInfo(path).absoluteFilePath());
    emit filesChanged();
}

std::optional<QString> Tabs::openFile(const QString& path) {
    if (DocumentTab* open = storage::isBuiltIn(path) ? nullptr : tabOf(path)) {
        setCurrentWidget(&open->page);
        return std::nullopt;
    }
    auto opened = storage::openMachineFile(path);
    if (!opened)
        return opened.error();
    add(std::move(*opened));
    if (!storage::isBuiltIn(path))
        noteFile(path);
    return std::nullopt;
}

void Tabs::openFiles(const QStringList& paths) {
    for (const QString& path : paths) {
        if (const auto failure = openFile(path))
            widgets::showError(*window(), "The machine could not be opened.", *failure);
    }
}

void Tabs::openWithDialog() {
    openFiles(widgets::askWhatToOpen(*window(), folder_));
}

void Tabs::importWithDialog() {
    openFiles(widgets::askWhatToImport(*window(), folder_));
}

// As an edit of the file, where that can still be opened, so that Undo shows what was saved.
void Tabs::recoverUnsavedWork() {
    storage::recoverAutosaves([this](storage::RecoveredWork work) {
        auto original = storage::openMachineFile(work.originalPath);
        const bool hasFile = original && tabOf(work.originalPath) == nullptr;
        // The work does not build on what the file holds now, so saving it must ask first.
        if (hasFile && storage::fingerprintOf(original->bytes) != work.originalFingerprint)
            original->bytes.clear();
        DocumentTab& tab =
            add(hasFile ? std::move(*original) : storage::OpenedFile{Machine(), {}, {}, work.originalPath});
        tab.document.replaceMachine("Recover", std::move(work.machine));
        tab.view.fit();
        tab.showRecoveredNotice();
        tab.file.checkDisk();
        return tab.autosave.writeNow();
    });
}

bool Tabs::save(DocumentTab& tab, bool underNewName) {
    if (!tab.commitInput()) {
        tab.document.showMessage(
            "The machine was not saved. Fix the text that you are typing, or press Escape to discard it.");
        return false;
    }
    QString path = tab.file.path();
    if (underNewName || path.isEmpty())
        path = widgets::askForFileToWrite(
            *window(), "Save the machine", "Machines", toQt(simulate::machineEnding),
            path.isEmpty() ? tab.file.suggestedPath(toQt(simulate::machineEnding), folder_) : path);
    else if (tab.file.differsOnDisk() &&
             !widgets::confirm(*window(), tab.file.displayName() +
                                              " has changed on disk since it was opened. Overwrite those changes?"))
        return false;
    if (path.isEmpty())
        return false;
    if (tab.file.path().isEmpty())
        nameAfterFile(tab.document, path);
    if (const auto failure = tab.file.save(path)) {
        widgets::showError(*window(),
                           QDir::toNativeSeparators(path) + " could not be saved. The file on disk has not changed.",
                           *failure);
        return false;
    }
    noteFile(path);
    QStringList saved{tab.file.displayName()};
    for (DocumentTab* used : unsavedMachinesNeededBy(tab)) {
        if (used->document.isModified() && !save(*used, false))
            return false;
        saved.push_back(used->file.displayName());
    }
    tab.document.showMessage("Saved " + saved.join(" and ") + (saved.size() > 1 ? ", whose changes it needs" : ""));
    return true;
}

// None unless it runs here, but would not run from the files on disk.
std::vector<DocumentTab*> Tabs::unsavedMachinesNeededBy(DocumentTab& tab) const {
    std::vector<DocumentTab*> unsaved;
    for (const UsedFile* file : tab.document.machine().allUsedFiles()) {
        DocumentTab* open = tabOf(storage::pathIn(tab.document.folder(), file->path));
        if (open != nullptr && !open->file.path().isEmpty() && open->document.isModified())
            unsaved.push_back(open);
    }
    if (unsaved.empty() || !tab.document.compilation().program || loadFile(tab.file.path().toStdU16String()))
        unsaved.clear();
    return unsaved;
}

bool Tabs::saveAll() {
    return std::ranges::all_of(all(), [this](DocumentTab* open) {
        return (open->commitInput() && !open->document.isModified()) || save(*open, false);
    });
}

bool Tabs::mayClose(DocumentTab& tab) {
    const auto mayLeaveScenarios = [&] {
        tab.scenarios.reread();
        if (tab.scenarios.outdated() == 0 && !tab.hasOutdatedUsers())
            return true;
        setCurrentWidget(&tab.page);
        return widgets::confirm(
            *window(), (tab.scenarios.outdated() > 0 ? "Scenarios of " : "Other files that depend on ") +
                           tab.file.displayName() + " still use a name that has changed. Close without updating them?");
    };
    if (tab.commitInput() && !tab.document.isModified())
        return mayLeaveScenarios();
    setCurrentWidget(&tab.page);
    const widgets::UnsavedChoice choice = widgets::askAboutUnsaved(*window(), tab.file.displayName());
    return choice == widgets::UnsavedChoice::Save ? save(tab, false) && mayLeaveScenarios()
                                                  : choice == widgets::UnsavedChoice::Discard;
}

bool Tabs::closeTab(int index) {
    DocumentTab* tab = tabAt(index);
    if (!mayClose(*tab))
        return false;
    const auto entry = std::ranges::find(tabs_, tab, &std::unique_ptr<DocumentTab>::get);
    const std::unique_ptr<DocumentTab> closed = std::move(*entry);
    tabs_.erase(entry);
    closed->showAsUsedBy(nullptr, {});
    for (const auto& open : tabs_) {
        if (&open->runTab() == tab)
            open->showAsUsedBy(nullptr, {});
    }
    removeTab(index);
    // Its users go back to what is on disk.
    meaningChanged_ = meaningChanged_ || closed->document.isModified();
    passOnEdits();
    return true;
}

bool Tabs::mayCloseAll() {
    return std::ranges::all_of(tabs_, [this](const auto& open) { return mayClose(*open); });
}

} // namespace stateyard::workspace
