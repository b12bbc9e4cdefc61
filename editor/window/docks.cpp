#include "editor/window/docks.h"

#include "editor/widgets/keyboard_focus.h"
#include "editor/widgets/quick_pick.h"
#include "editor/workspace/document_tab.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace stateyard::window {
namespace {

using workspace::DocumentTab;

constexpr int sideWidth = 300;
constexpr int bottomHeight = 160;

QStackedWidget& pagesOf(const QDockWidget& dock) {
    return *static_cast<QStackedWidget*>(dock.widget());
}

QWidget* makeDragHandle() {
    auto* grip = new QWidget;
    grip->setCursor(Qt::OpenHandCursor);
    grip->setToolTip("Drag here to move this panel");
    (new QVBoxLayout(grip))->setContentsMargins(0, 7, 0, 0);
    return grip;
}

} // namespace

Docks::Docks(QMainWindow& window, QMenu& menu)
    : window_(window), arrangement_(QSettings().value("panels").toByteArray()) {
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    // In the order of `Panel`.
    for (const char* title : {"Outline", "Game", "Declarations", "Scenarios", "World", "Stage", "Inspector", "Run",
                              "Check", "Problems", "Log", "Timeline", "Project"}) {
        auto* dock = new QDockWidget(title, &window);
        docks_.emplace(static_cast<Panel>(docks_.size()), dock);
        dock->setObjectName(title);
        dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        dock->setWidget(new QStackedWidget);
        window.addDockWidget(Qt::LeftDockWidgetArea, dock);
        dock->hide();
        dock->toggleViewAction()->setEnabled(false);
        menu.addAction(dock->toggleViewAction());
        connect(dock, &QDockWidget::visibilityChanged, this, &Docks::hideRedundantTitles, Qt::QueuedConnection);
        connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::hideRedundantTitles, Qt::QueuedConnection);
    }
}

std::map<Docks::Panel, QWidget*> Docks::panelsOf(DocumentTab& tab) {
    return {{Panel::Outline, &tab.outline},        {Panel::Declarations, &tab.declarations},
            {Panel::Inspector, &tab.inspector},    {Panel::Run, &tab.run},
            {Panel::Problems, &tab.problems},      {Panel::Log, &tab.log},
            {Panel::Scenarios, &tab.scenarioList}, {Panel::Stage, &tab.stage},
            {Panel::Timeline, &tab.timeline},      {Panel::Check, &tab.check}};
}

void Docks::add(DocumentTab& tab) {
    for (const auto& [panel, page] : panelsOf(tab))
        pagesOf(*docks_.at(panel)).addWidget(page);
    connect(&tab, &DocumentTab::inspectorRequested, this, [this] { bringForward(Panel::Inspector); });
    connect(&tab, &DocumentTab::runPanelRequested, this, [this] { bringForward(Panel::Run); });
    connect(&tab, &DocumentTab::scenariosRequested, this, [this] { bringForward(Panel::Scenarios); });
    connect(&tab.document, &document::Document::changed, &tab, [this, &tab](const edit::Edit& edit) {
        if (&tab == current_ && edit.stage && edit.stage->before->isBlank())
            showWhileNeeded(Panel::Stage, true);
    });
    connect(&tab.document, &document::Document::revealed, &tab, [this, &tab](const Place& place) {
        if (std::holds_alternative<StageRef>(place.element))
            showWhileNeeded(Panel::Stage, true);
        if (place.part != CodePart::None || !isOnDiagram(place.element))
            bringForward(Panel::Inspector);
        tab.inspector.focusOn(place);
    });
    connect(&tab.checkRunner, &check_panel::CheckRunner::started, this, [this] { bringForward(Panel::Check); });
    connect(&tab.playback, &run::Playback::started, this, [this] {
        if (!isInFront(Panel::Check))
            bringForward(Panel::Run);
        docks_.at(Panel::Log)->raise();
        showWhileNeeded(Panel::Timeline, true);
    });
    connect(&tab.playback, &run::Playback::modeChanged, this, [this, &tab] {
        if (&tab == running_ && running_ != current_)
            showPages();
        if (tab.playback.mode() != run::Playback::Mode::Stopped || &tab != running_)
            return;
        if (!isInFront(Panel::Check))
            docks_.at(Panel::Inspector)->raise();
        docks_.at(Panel::Problems)->raise();
        showWhileNeeded(Panel::Timeline, false);
    });
}

void Docks::addWorld(QWidget* panel) {
    pagesOf(*docks_.at(Panel::World)).addWidget(panel);
}

void Docks::addGame(QWidget* panel) {
    pagesOf(*docks_.at(Panel::Game)).addWidget(panel);
}

void Docks::addProject(QWidget* panel) {
    pagesOf(*docks_.at(Panel::Project)).addWidget(panel);
}

void Docks::showProject() {
    hasProject_ = isProjectNew_ = true;
    if (areShown_)
        showProjectIfAny();
}

void Docks::showProjectIfAny() {
    QDockWidget* dock = docks_.at(Panel::Project);
    dock->toggleViewAction()->setEnabled(hasProject_);
    if (!hasProject_)
        dock->hide();
    if (!std::exchange(isProjectNew_, false))
        return;
    // An arrangement that was saved may have no place for it.
    if (dock->isHidden() && window_.tabifiedDockWidgets(dock).isEmpty() && !docks_.at(Panel::Outline)->isHidden())
        window_.tabifyDockWidget(docks_.at(Panel::Outline), dock);
    bringForward(Panel::Project);
    resize(Panel::Project, {std::max(docks_.at(Panel::Outline)->width(), 240), window_.height() * 2 / 5});
}

void Docks::setHasGame(bool hasGame) {
    if (std::exchange(hasGame_, hasGame) != hasGame && areShown_)
        showGame();
}

void Docks::showGame() {
    QDockWidget* dock = docks_.at(Panel::Game);
    if (dock->isHidden() != hasGame_)
        return;
    dock->setVisible(hasGame_);
    if (!hasGame_)
        return;
    dock->raise();
    resize(Panel::Game, {std::max(docks_.at(Panel::Outline)->width(), 260), window_.height() * 2 / 5});
}

void Docks::bringForward(Panel panel) {
    docks_.at(panel)->show();
    docks_.at(panel)->raise();
}

void Docks::goToPanel(QWidget& owner) {
    std::vector<widgets::QuickPick::Choice> choices;
    for (const auto& entry : docks_) {
        const auto go = [this, entry] {
            bringForward(entry.first);
            window_.layout()->activate();
            if (QWidget* page = pagesOf(*entry.second).currentWidget())
                widgets::focusFirstIn(*page);
        };
        const bool isEmpty = (entry.first == Panel::Game && !hasGame_) || (entry.first == Panel::World && !hasWorld_) ||
                             (entry.first == Panel::Project && !hasProject_);
        if (!isEmpty)
            choices.push_back({entry.second->windowTitle(), {}, go});
    }
    new widgets::QuickPick(owner, "Choose a panel", {}, widgets::bestMatchesAmong(std::move(choices)));
}

// A panel behind another's tab counts as visible, but has no region shown.
bool Docks::isInFront(Panel panel) const {
    return !docks_.at(panel)->visibleRegion().isEmpty();
}

// Once the window has been laid out with the panel in it. Qt splits the difference with a neighbour each time it is
// asked.
void Docks::resize(Panel panel, QSize size) {
    QTimer::singleShot(0, this, [this, dock = docks_.at(panel), size] {
        constexpr int maxRounds = 8;
        for (int round = 0; round < maxRounds && dock->size() != size; ++round) {
            window_.resizeDocks({dock}, {size.width()}, Qt::Horizontal);
            window_.resizeDocks({dock}, {size.height()}, Qt::Vertical);
            window_.layout()->activate();
        }
    });
}

// A world, the stage and the timeline take room only while there is something in them.
void Docks::showWhileNeeded(Panel panel, bool needed) {
    QDockWidget* dock = docks_.at(panel);
    if (dock->isHidden() != needed)
        return;
    // It comes back at the size that the user gave it.
    if (!needed && current_ != nullptr && sizes_.contains(panel))
        sizes_[panel] = dock->size();
    dock->setVisible(needed);
    if (needed)
        resize(panel, sizes_.try_emplace(panel, firstSizeOf(panel)).first->second.boundedTo(window_.size() * 2 / 3));
    else if (panel != Panel::Timeline)
        window_.resizeDocks({docks_.at(Panel::Inspector)}, {sideWidth}, Qt::Horizontal);
}

QSize Docks::firstSizeOf(Panel panel) const {
    if (panel == Panel::Timeline)
        return {window_.width() * 2 / 5,
                std::max(std::min(running_->timeline.preferredHeight(), window_.height() / 4), bottomHeight)};
    if (panel == Panel::World)
        return {window_.width() * 9 / 25, window_.height() * 14 / 25};
    const int width = std::max(window_.width() * 3 / 10, sideWidth);
    return {width, std::min(width * 3 / 4 + 48, window_.height() / 2)};
}

void Docks::showFor(DocumentTab* tab, QWidget* world) {
    const bool hadWorld = std::exchange(hasWorld_, world != nullptr);
    if (world != nullptr)
        pagesOf(*docks_.at(Panel::World)).setCurrentWidget(world);
    if (tab == nullptr && areShown_) {
        docks_.at(Panel::Game)->hide();
        showWhileNeeded(Panel::World, false);
        showWhileNeeded(Panel::Stage, false);
        showWhileNeeded(Panel::Timeline, false);
    }
    if (areShown_ != (tab != nullptr))
        showAll(tab != nullptr);
    DocumentTab* running = tab != nullptr ? &tab->runTab() : nullptr;
    const bool isSame =
        std::pair(std::exchange(current_, tab), std::exchange(running_, running)) == std::pair(tab, running);
    if (tab != nullptr && (!isSame || hadWorld != hasWorld_))
        showPages();
    else if (tab != nullptr)
        running_->playback.setShownUse(tab->shownRun.uses());
}

// While the holder runs, its stage is where the game is played.
DocumentTab& Docks::stageTab() const {
    const bool isPlayed =
        running_->playback.mode() != run::Playback::Mode::Stopped && !running_->document.machine().stage.isBlank();
    return isPlayed ? *running_ : *current_;
}

void Docks::showPages() {
    running_->playback.setShownUse(current_->shownRun.uses());
    std::map<Panel, QWidget*> pages = panelsOf(*current_);
    for (const Panel panel : {Panel::Run, Panel::Log, Panel::Timeline})
        pages[panel] = panelsOf(*running_).at(panel);
    pages[Panel::Stage] = &stageTab().stage;
    for (const auto& [panel, page] : pages)
        pagesOf(*docks_.at(panel)).setCurrentWidget(page);
    showThoseNeeded();
}

void Docks::showThoseNeeded() {
    showGame();
    showProjectIfAny();
    showWhileNeeded(Panel::Stage, !stageTab().document.machine().stage.isBlank());
    showWhileNeeded(Panel::World, hasWorld_);
    showWhileNeeded(Panel::Timeline, running_->playback.mode() != run::Playback::Mode::Stopped);
}

void Docks::showAll(bool shown) {
    saveLayout();
    areShown_ = shown;
    for (const auto& [panel, dock] : docks_) {
        dock->hide();
        dock->toggleViewAction()->setEnabled(shown);
    }
    if (shown && !window_.restoreState(arrangement_))
        resetLayout();
    docks_.at(Panel::Inspector)->raise();
    docks_.at(Panel::Problems)->raise();
    hideRedundantTitles();
}

void Docks::resetLayout() {
    const auto place = [this](Qt::DockWidgetArea area, Panel panel, std::initializer_list<Panel> behind = {}) {
        window_.addDockWidget(area, docks_.at(panel));
        docks_.at(panel)->show();
        for (const Panel other : behind) {
            window_.tabifyDockWidget(docks_.at(panel), docks_.at(other));
            docks_.at(other)->show();
        }
        docks_.at(panel)->raise();
    };
    place(Qt::LeftDockWidgetArea, Panel::Outline, {Panel::Project, Panel::Game});
    place(Qt::LeftDockWidgetArea, Panel::Declarations, {Panel::Scenarios});
    place(Qt::RightDockWidgetArea, Panel::World);
    place(Qt::RightDockWidgetArea, Panel::Stage);
    place(Qt::RightDockWidgetArea, Panel::Inspector, {Panel::Run, Panel::Check});
    place(Qt::BottomDockWidgetArea, Panel::Problems, {Panel::Log});
    place(Qt::BottomDockWidgetArea, Panel::Timeline);
    sizes_.clear();
    for (const Panel panel : {Panel::Game, Panel::World, Panel::Stage, Panel::Timeline})
        docks_.at(panel)->hide();
    window_.resizeDocks({docks_.at(Panel::Outline), docks_.at(Panel::Inspector)}, {224, sideWidth}, Qt::Horizontal);
    window_.resizeDocks({docks_.at(Panel::Outline), docks_.at(Panel::Declarations), docks_.at(Panel::Problems)},
                        {window_.height() * 3 / 10, window_.height() * 2 / 5, bottomHeight}, Qt::Vertical);
    if (current_ != nullptr)
        showThoseNeeded();
}

void Docks::saveLayout() {
    if (areShown_)
        QSettings().setValue("panels", arrangement_ = window_.saveState());
}

// A panel that has a tab, or a strip of its own, needs no title bar as well. A thin strip stays, to drag it by.
void Docks::hideRedundantTitles() {
    for (const auto& [panel, dock] : docks_) {
        const bool needsNoTitle = panel == Panel::World || panel == Panel::Stage || panel == Panel::Timeline ||
                                  std::ranges::any_of(window_.tabifiedDockWidgets(dock),
                                                      [](const QDockWidget* other) { return !other->isHidden(); });
        if (needsNoTitle == (dock->titleBarWidget() != nullptr))
            continue;
        const std::unique_ptr<QWidget> old(dock->titleBarWidget());
        dock->setTitleBarWidget(needsNoTitle ? makeDragHandle() : nullptr);
    }
}

} // namespace stateyard::window
