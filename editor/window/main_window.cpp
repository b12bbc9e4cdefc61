#include "editor/window/main_window.h"

#include "editor/actions/quick_pick_commands.h"
#include "editor/actions/tab_actions.h"
#include "editor/base/qt_conversions.h"
#include "editor/live/live_controller.h"
#include "editor/storage/recent_files.h"
#include "editor/style/icons.h"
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
      live_(std::make_unique<live::LiveController>(*tabs_)) {
    setWindowIcon(style::icon("machine", &style::Theme::accent));
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    setCentralWidget(pages_);
    statusBar()->setSizeGripEnabled(false);
    // The offscreen platform's screen is a small make-believe one.
    const bool hasScreen = QGuiApplication::platformName() != "offscreen";
    if (!hasScreen || !restoreGeometry(QSettings().value("window").toByteArray()))
        resize(hasScreen ? defaultWindowSize.boundedTo(screen()->availableSize() - QSize(20, 50)) : defaultWindowSize);

    for (const auto& plugin : plugins)
        docks_.addWorld(worlds_.emplace_back(std::make_unique<world::WorldController>(plugin, *tabs_))->panel());
    addStartPage();
    pages_->addWidget(tabs_);
    connect(tabs_, &workspace::Tabs::added, this, &MainWindow::connectTab);
    connect(tabs_, &workspace::Tabs::currentChanged, this, &MainWindow::showCurrentTab);
    connect(tabs_, &workspace::Tabs::filesChanged, this, &MainWindow::fillRecentMenu, Qt::QueuedConnection);
    actions::connectActions(actions_, [this] { return tab(); });
    connectWindowActions();
    connectLiveLink();
    fillRecentMenu();
    refresh();
}

// The tabs own pages of the panels, so they go first.
MainWindow::~MainWindow() {
    live_->link().disconnect();
    delete std::exchange(tabs_, nullptr);
    delete live_->panel();
}

DocumentTab* MainWindow::tab() const {
    return tabs_ != nullptr ? tabs_->current() : nullptr;
}

std::optional<QString> MainWindow::openFile(const QString& path) {
    return tabs_->openFile(path);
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
    connect(start, &StartPage::sampleRequested, this,
            [this](const storage::OpenedFile& sample) { tabs_->add(sample); });
    for (const storage::OpenedFile& sample : readSamples())
        actions_.samplesMenu().addAction(asButtonText(toQt(sample.machine.name())),
                                         [this, sample] { tabs_->add(sample); });
}

void MainWindow::connectWindowActions() {
    const auto on = [this](ActionId id, const auto& effect) {
        connect(&actions_[id], &QAction::triggered, this, effect);
    };
    const auto switchTab = [this](int by) {
        tab()->commitInput();
        tabs_->setCurrentIndex((tabs_->currentIndex() + tabs_->count() + by) % tabs_->count());
    };
    on(ActionId::New, [this] { tabs_->add({Machine()}); });
    on(ActionId::Open, [this] { tabs_->openWithDialog(); });
    on(ActionId::Import, [this] { tabs_->importWithDialog(); });
    on(ActionId::Save, [this] { tabs_->save(*tab(), false); });
    on(ActionId::SaveAs, [this] { tabs_->save(*tab(), true); });
    on(ActionId::Close, [this] { tabs_->closeTab(tabs_->currentIndex()); });
    on(ActionId::Quit, &QWidget::close);
    on(ActionId::NextTab, [switchTab] { switchTab(1); });
    on(ActionId::PreviousTab, [switchTab] { switchTab(-1); });
    on(ActionId::Commands, [this] { actions::showCommands(*menuBar(), *pages_->currentWidget()); });
    on(ActionId::ResetPanels, [this] { docks_.resetLayout(); });
    on(ActionId::GoToPanel, [this] { docks_.goToPanel(tab()->view); });
    on(ActionId::Manual, [this] {
        showManual(*this, [this](const QString& path) {
            tabs_->openFiles({path});
            raise();
            activateWindow();
        });
    });
    on(ActionId::About, [this] { widgets::showAbout(*this); });
    on(ActionId::Controls, [this] { widgets::showControls(*this); });
    actions_[ActionId::DarkTheme].setChecked(style::Theme::isDark());
    on(ActionId::DarkTheme, [](bool dark) {
        widgets::applyTheme(dark);
        QSettings().setValue("darkTheme", dark);
    });
    actions_[ActionId::ShowMinimap].setChecked(QSettings().value("minimap", true).toBool());
    on(ActionId::ShowMinimap, [this](bool wanted) {
        QSettings().setValue("minimap", wanted);
        showCurrentTab();
    });
}

void MainWindow::connectLiveLink() {
    GameLink& link = live_->link();
    docks_.addGame(live_->panel());
    connect(&actions_[ActionId::Attach], &QAction::triggered, this,
            [this] { live_->chooseGame(*pages_->currentWidget()); });
    connect(&actions_[ActionId::Apply], &QAction::triggered, this, [this] {
        if (live::LiveTab* liveTab = live_->boundTab(tab()))
            liveTab->apply();
    });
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
        return open != nullptr && (live_->boundTab(open) == nullptr || open->playback.isInWorld()) && one->focus(*open);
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
        open->view.setFocus();
    }
}

void MainWindow::refresh() {
    DocumentTab* open = tab();
    actions::enableActions(actions_, open);
    for (const ActionId id : {ActionId::Save, ActionId::SaveAs, ActionId::Close, ActionId::NextTab,
                              ActionId::PreviousTab, ActionId::ResetPanels, ActionId::GoToPanel})
        actions_[id].setEnabled(open != nullptr);
    actions_[ActionId::Apply].setEnabled(live_->boundTab(open) != nullptr);
    actions_[ActionId::Detach].setEnabled(live_->link().status() != GameLink::Status::Detached);
    // Doubled, Qt's placeholder for the modified mark is plain text.
    setWindowTitle(open != nullptr ? open->file.displayName().replace("[*]", "[*][*]") + "[*] – Stateyard"
                                   : "Stateyard[*]");
    setWindowModified(open != nullptr && open->document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(tabs_->mayCloseAll());
    docks_.saveLayout();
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
    QTimer::singleShot(0, tabs_, [this, paths = filesIn(*event->mimeData())] { tabs_->openFiles(paths); });
}

} // namespace stateyard::window
