#include "editor/window/main_window.h"

#include "editor/actions/quick_pick_commands.h"
#include "editor/actions/tab_actions.h"
#include "editor/base/qt_conversions.h"
#include "editor/live/live_controller.h"
#include "editor/project/rename_follower.h"
#include "editor/storage/recent_files.h"
#include "editor/storage/related_files.h"
#include "editor/widgets/app_style.h"
#include "editor/widgets/dialogs.h"
#include "editor/widgets/keyboard_focus.h"
#include "editor/window/manual.h"
#include "editor/window/start_page.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/tabs.h"
#include "editor/world/world_controller.h"

#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>

namespace stateyard::window {
namespace {

using actions::ActionId;
using live::GameLink;
using workspace::DocumentTab;

constexpr QSize defaultWindowSize(1440, 900);
constexpr int messageMilliseconds = 8000;
constexpr std::array layoutActions{std::pair(PanelLayout::Draw, ActionId::DrawLayout),
                                   std::pair(PanelLayout::Play, ActionId::PlayLayout),
                                   std::pair(PanelLayout::Check, ActionId::CheckLayout)};

QStringList filesIn(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile())
            paths.push_back(url.toLocalFile());
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(const world::WorldPlugins& plugins)
    : actions_(*this), docks_(*this, actions_.panelsMenu()), pages_(new QStackedWidget), tabs_(new workspace::Tabs),
      live_(std::make_unique<live::LiveController>(*tabs_)), project_(*tabs_),
      projectPanel_(new project::ProjectPanel(project_, *tabs_)),
      tuningPanel_(new tuning::TuningPanel(*tabs_, project_)),
      problemStatus_(new panels::ProblemStatus([this] { docks_.arranger().bringForward(Panel::Problems); })) {
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    setCentralWidget(pages_);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(problemStatus_);
    // The offscreen platform's screen is a small make-believe one.
    const bool hasScreen = QGuiApplication::platformName() != "offscreen";
    if (!hasScreen || !restoreGeometry(QSettings().value("window").toByteArray()))
        resize(hasScreen ? defaultWindowSize.boundedTo(screen()->availableSize() - QSize(20, 50)) : defaultWindowSize);

    for (const auto& plugin : plugins)
        docks_.addPage(Panel::World,
                       worlds_.emplace_back(std::make_unique<world::WorldController>(plugin, *tabs_))->panel());
    addStartPage();
    pages_->addWidget(tabs_);
    connect(tabs_, &workspace::Tabs::added, this, &MainWindow::connectTab);
    connect(tabs_, &workspace::Tabs::currentChanged, this, &MainWindow::showCurrentTab);
    connect(tabs_, &workspace::Tabs::filesChanged, this, &MainWindow::fillRecentMenu, Qt::QueuedConnection);
    actions::connectActions(actions_, [this] { return tab(); });
    connectWindowActions();
    connectLayouts();
    connectLiveLink();
    connectProject();
    fillRecentMenu();
    refresh();
}

// The tabs own pages of the panels, so they go first.
MainWindow::~MainWindow() {
    live_->link().disconnect();
    delete tuningPanel_;
    docks_.showFor(nullptr, nullptr);
    delete std::exchange(tabs_, nullptr);
    delete live_->panel();
    delete projectPanel_;
}

DocumentTab* MainWindow::tab() const {
    return tabs_ != nullptr ? tabs_->current() : nullptr;
}

std::optional<QString> MainWindow::openFile(const QString& path) {
    if (!QFileInfo(path).isDir())
        return tabs_->openFile(path);
    openProject(path);
    return std::nullopt;
}

void MainWindow::openProject(const QString& folder) {
    project_.open(folder);
    if (const QString main = project_.mainMachine(); !main.isEmpty())
        tabs_->show(main);
    else if (tab() == nullptr)
        tabs_->add({Machine()});
}

// One that uses others comes with its folder, unless the user has a project of their own open.
void MainWindow::openSample(const storage::OpenedFile& sample) {
    if (!sample.machine.usedFiles.empty() && (project_.folder().isEmpty() || storage::isBuiltIn(project_.folder())))
        project_.open(QFileInfo(sample.origin).path());
    tabs_->add(sample);
    docks_.showSample();
}

void MainWindow::connectProject() {
    using Task = project::ProjectModel::Task;
    docks_.addPage(Panel::Project, projectPanel_);
    connect(&project_, &project::ProjectModel::opened, this, [this] {
        docks_.showProject();
        refresh();
    });
    onAction(ActionId::OpenFolder, [this] {
        const QString near = tab() != nullptr && !tab()->file.path().isEmpty() ? tab()->document.folder() : QString();
        if (const QString folder = widgets::askForFolder(*this, near); !folder.isEmpty())
            openProject(folder);
    });
    onAction(ActionId::UseMachine,
             [this] { actions::useMachine(*tab(), project_.machinesAround(tab()->file.sourcePath())); });
    onAction(ActionId::RenameFile, [this] { project::renameFile(*tab(), *tabs_, project_); });
    onAction(ActionId::FindInProject, [this] { projectPanel_->showFind(tab()->view); });
    for (const auto& [id, task] :
         {std::pair(ActionId::CheckAll, Task::Check), std::pair(ActionId::TestAll, Task::Test)}) {
        onAction(id, [this, task = task] {
            tab()->commitInput();
            docks_.chooseLayout(PanelLayout::Check);
            docks_.showProject();
            project_.start(task);
        });
    }
}

void MainWindow::recoverUnsavedWork() {
    tabs_->recoverUnsavedWork();
}

// A sample opens as a copy without a file, so that saving asks where.
void MainWindow::addStartPage() {
    auto* start = new StartPage;
    pages_->addWidget(start);
    connect(start, &StartPage::newRequested, &actions_[ActionId::New], &QAction::trigger);
    connect(start, &StartPage::attachRequested, &actions_[ActionId::Attach], &QAction::trigger);
    connect(start, &StartPage::manualRequested, &actions_[ActionId::Manual], &QAction::trigger);
    connect(start, &StartPage::openRequested, tabs_, &workspace::Tabs::openWithDialog);
    connect(start, &StartPage::fileRequested, this, [this](const QString& path) { tabs_->openFiles({path}); });
    connect(start, &StartPage::folderRequested, &actions_[ActionId::OpenFolder], &QAction::trigger);
    connect(start, &StartPage::sampleRequested, this, &MainWindow::openSample);
    for (const storage::OpenedFile& sample : readSamples())
        actions_.samplesMenu().addAction(asButtonText(toQt(sample.machine.name())),
                                         [this, sample] { openSample(sample); });
}

void MainWindow::connectWindowActions() {
    const auto switchTab = [this](int by) {
        tab()->commitInput();
        tabs_->setCurrentIndex((tabs_->currentIndex() + tabs_->count() + by) % tabs_->count());
    };
    onAction(ActionId::New, [this] {
        tabs_->add({Machine()});
        docks_.chooseLayout(PanelLayout::Draw);
    });
    onAction(ActionId::Open, [this] { tabs_->openWithDialog(); });
    onAction(ActionId::Import, [this] { tabs_->importWithDialog(); });
    onAction(ActionId::Save, [this] { tabs_->save(*tab(), false); });
    onAction(ActionId::SaveAs, [this] { tabs_->save(*tab(), true); });
    onAction(ActionId::SaveAll, [this] { tabs_->saveAll(); });
    onAction(ActionId::Close, [this] { tabs_->closeTab(tabs_->currentIndex()); });
    onAction(ActionId::Quit, &QWidget::close);
    onAction(ActionId::NextTab, [switchTab] { switchTab(1); });
    onAction(ActionId::PreviousTab, [switchTab] { switchTab(-1); });
    onAction(ActionId::Commands, [this] { actions::showCommands(*menuBar(), *pages_->currentWidget()); });
    onAction(ActionId::Manual, [this] {
        showManual(*this, [this](const QString& path) {
            tabs_->openFiles({path});
            raise();
            activateWindow();
        });
    });
    onAction(ActionId::About, [this] { widgets::showAbout(*this); });
    onAction(ActionId::Controls, [this] { widgets::showControls(*this); });
    actions_[ActionId::DarkTheme].setChecked(style::Theme::isDark());
    onAction(ActionId::DarkTheme, [](bool dark) {
        widgets::applyTheme(dark);
        QSettings().setValue("darkTheme", dark);
    });
    actions_[ActionId::ShowMinimap].setChecked(QSettings().value("minimap", true).toBool());
    onAction(ActionId::ShowMinimap, [this](bool wanted) {
        QSettings().setValue("minimap", wanted);
        showCurrentTab();
    });
}

void MainWindow::connectLayouts() {
    docks_.addPage(Panel::Tuning, tuningPanel_);
    connect(&docks_.arranger()[Panel::Tuning], &QDockWidget::visibilityChanged, tuningPanel_,
            &tuning::TuningPanel::setOnShow);
    for (const auto& [layout, id] : layoutActions)
        onAction(id, [this, layout = layout] { docks_.chooseLayout(layout); });
    connect(&docks_.arranger(), &DockArranger::layoutChanged, this, &MainWindow::refresh);
    onAction(ActionId::ResetPanels, [this] { docks_.arranger().resetLayout(); });
    onAction(ActionId::GoToPanel, [this] { docks_.goToPanel(tab()->view); });
    onAction(ActionId::Tune, [this] {
        docks_.goTo(Panel::Tuning);
        tuningPanel_->setFocus();
    });
    actions_[ActionId::FollowActive].setChecked(QSettings().value("followActive", true).toBool());
    onAction(ActionId::FollowActive, [this](bool wanted) {
        QSettings().setValue("followActive", wanted);
        refresh();
    });
}

void MainWindow::connectLiveLink() {
    GameLink& link = live_->link();
    docks_.addPage(Panel::Game, live_->panel());
    connect(&actions_[ActionId::Attach], &QAction::triggered, this,
            [this] { live_->chooseGame(*pages_->currentWidget()); });
    connect(&actions_[ActionId::Apply], &QAction::triggered, this, [this] { live_->apply(*tab()); });
    connect(&actions_[ActionId::Detach], &QAction::triggered, &link, &GameLink::detach);
    connect(live_.get(), &live::LiveController::bindingsChanged, statusBar(), &QStatusBar::clearMessage);
    connect(live_.get(), &live::LiveController::bindingsChanged, this, &MainWindow::showCurrentPanels,
            Qt::QueuedConnection);
    connect(&link, &GameLink::statusChanged, this, [this, &link] {
        docks_.setHasGame(link.status() != GameLink::Status::Detached);
        // The start page has no panel to say it in.
        if (tab() == nullptr && link.status() != GameLink::Status::Detached)
            statusBar()->showMessage(link.error().isEmpty() ? "Waiting for a machine of " + link.game() + "…"
                                                            : link.error(),
                                     messageMilliseconds);
        refresh();
    });
}

void MainWindow::connectTab(DocumentTab& tab) {
    docks_.add(tab);
    live_->follow(tab);
    for (const auto& world : worlds_)
        world->follow(tab);
    connect(&tab, &DocumentTab::worldChanged, this, &MainWindow::showCurrentTab, Qt::QueuedConnection);
    connect(&tab, &DocumentTab::holderChanged, this, [this] {
        if (tabs_ != nullptr)
            showCurrentPanels();
    });
    new project::RenameFollower(tab, *tabs_, project_);
    // A sample that is saved takes its project along.
    connect(&tab.file, &storage::DocumentFile::saved, &tab.page, [this, &tab] {
        if (storage::isBuiltIn(project_.folder()) && !tab.document.machine().usedFiles.empty())
            project_.open(tab.document.folder());
    });
    actions_.addPlainKeysTo(tab.view);
    tab.outline.addAction(&actions_[ActionId::Delete]);
    tab.declarations.addAction(&actions_[ActionId::Delete]);
    for (QAction* action : actions_.timelineButtons())
        tab.timeline.addButton(action);
    connect(&tab.check, &check_panel::CheckPanel::machineRequested, tabs_,
            [this](const Machine& machine) { tabs_->add({machine}); });
    tab.save = [this, &tab] { return tabs_->save(tab, false); };

    // With the page as the receiver, these end before the document does.
    const QWidget* page = &tab.page;
    const auto follow = [this] { refresh(); };
    document::Document& document = tab.document;
    connect(&document, &document::Document::selectionChanged, page, follow);
    connect(&document, &document::Document::topChanged, page, follow);
    connect(&document, &document::Document::checked, page, follow);
    connect(&document.history(), &QUndoStack::indexChanged, page, follow);
    connect(&document.history(), &QUndoStack::cleanChanged, page, follow);
    connect(&tab.file, &storage::DocumentFile::saved, page, follow);
    connect(&tab.file, &storage::DocumentFile::moved, page, follow);
    connect(&tab.playback, &run::Playback::modeChanged, page, follow);
    connect(&tab.playback, &run::Playback::started, page, [this] {
        if (live_->boundTab(this->tab()) != nullptr)
            QTimer::singleShot(0, this, &MainWindow::showCurrentPanels);
    });
    connect(&document, &document::Document::messagePosted, page,
            [this](const QString& text) { statusBar()->showMessage(text, messageMilliseconds); });

    const auto showMenu = [this](QPoint screenPoint) {
        QMenu menu(this);
        actions_.fillContextMenu(menu);
        menu.exec(screenPoint);
    };
    connect(&tab.input, &tools::CanvasInput::menuRequested, page, showMenu);
    tab.outline.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&tab.outline, &QWidget::customContextMenuRequested, page, [showMenu](QPoint) { showMenu(QCursor::pos()); });
}

void MainWindow::fillRecentMenu() {
    QMenu& menu = actions_.recentMenu();
    menu.clear();
    for (const QString& path : storage::recentFiles())
        menu.addAction(asButtonText(QDir::toNativeSeparators(path)), [this, path] { tabs_->openFiles({path}); });
    menu.setEnabled(!menu.isEmpty());
}

void MainWindow::showCurrentPanels() {
    DocumentTab* open = tab();
    // First, since a run that moves to this tab decides which panels are needed. The real game makes a world needless.
    const auto world = std::ranges::find_if(worlds_, [&](const auto& one) {
        DocumentTab* running = open != nullptr ? &open->runTab() : nullptr;
        return running != nullptr && (live_->boundTab(running) == nullptr || running->playback.isInWorld()) &&
               one->focus(*running);
    });
    docks_.showFor(open, world != worlds_.end() ? (*world)->panel() : nullptr);
    refresh();
}

void MainWindow::showCurrentTab() {
    DocumentTab* open = tab();
    pages_->setCurrentIndex(open != nullptr ? 1 : 0);
    showCurrentPanels();
    if (open != nullptr) {
        open->view.minimap().setWanted(actions_[ActionId::ShowMinimap].isChecked());
        tabs_->setFocusProxy(&open->view);
        pages_->setFocusProxy(tabs_);
        open->view.setFocus();
    }
}

void MainWindow::refresh() {
    DocumentTab* open = tab();
    actions::enableActions(actions_, open);
    for (const ActionId id :
         {ActionId::Save, ActionId::SaveAs, ActionId::SaveAll, ActionId::Tune, ActionId::Close, ActionId::NextTab,
          ActionId::PreviousTab, ActionId::ResetPanels, ActionId::GoToPanel, ActionId::UseMachine})
        actions_[id].setEnabled(open != nullptr);
    for (const ActionId id : {ActionId::FindInProject, ActionId::CheckAll, ActionId::TestAll})
        actions_[id].setEnabled(open != nullptr && !project_.folder().isEmpty());
    const PanelLayout chosen = docks_.arranger().layout();
    for (const auto& [layout, id] : layoutActions) {
        actions_[id].setEnabled(open != nullptr);
        actions_[id].setChecked(layout == chosen);
    }
    menuBar()->cornerWidget()->setVisible(open != nullptr);
    if (open != nullptr)
        open->follower.setEnabled(chosen != PanelLayout::Draw && actions_[ActionId::FollowActive].isChecked());
    problemStatus_->showProblemsOf(open != nullptr ? &open->document : nullptr);
    actions_[ActionId::RenameFile].setEnabled(open != nullptr && !open->file.path().isEmpty());
    actions_[ActionId::Apply].setEnabled(live_->isInGame(open));
    actions_[ActionId::Detach].setEnabled(live_->link().status() != GameLink::Status::Detached);
    // Doubled, Qt's placeholder for the modified mark is plain text.
    setWindowTitle(open != nullptr ? open->file.displayName().replace("[*]", "[*][*]") + "[*] – Stateyard"
                                   : "Stateyard[*]");
    setWindowModified(open != nullptr && open->document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(tabs_->mayCloseAll());
    docks_.arranger().saveLayout();
    QSettings().setValue("window", saveGeometry());
}

// Qt's own would stop in panels that are out of sight, and go back to the canvas at each widget that stands in for it.
bool MainWindow::focusNextPrevChild(bool isForward) {
    QWidget* stop = widgets::nextTabStop(*this, isForward);
    if (stop != nullptr)
        widgets::focusByKeyboard(*stop, isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return stop != nullptr;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!filesIn(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

// Later, so that a dialog about a bad file does not hold up the program that it was dragged from.
void MainWindow::dropEvent(QDropEvent* event) {
    QTimer::singleShot(0, tabs_, [this, paths = filesIn(*event->mimeData())] {
        for (const QString& path : paths)
            QFileInfo(path).isDir() ? openProject(path) : tabs_->openFiles({path});
    });
}

} // namespace stateyard::window
