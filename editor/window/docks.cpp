#include "editor/window/docks.h"

#include "core/support/containers.h"
#include "editor/widgets/keyboard_focus.h"
#include "editor/widgets/quick_pick.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>

namespace stateyard::window {
namespace {

using workspace::DocumentTab;

// With its controls.
constexpr double usualAspectOfWorld = 0.85;

QStackedWidget& pagesOf(const QDockWidget& dock) {
    return *static_cast<QStackedWidget*>(dock.widget());
}

std::map<Panel, QWidget*> pagesOf(DocumentTab& tab) {
    return {{Panel::Outline, &tab.outline},        {Panel::Declarations, &tab.declarations},
            {Panel::Inspector, &tab.inspector},    {Panel::Run, &tab.run},
            {Panel::Problems, &tab.problems},      {Panel::Log, &tab.log},
            {Panel::Scenarios, &tab.scenarioList}, {Panel::Stage, &tab.stage},
            {Panel::Timeline, &tab.timeline},      {Panel::Check, &tab.check}};
}

bool isRunning(const DocumentTab* tab) {
    return tab != nullptr && tab->playback.mode() != run::Playback::Mode::Stopped;
}

} // namespace

Docks::Docks(QMainWindow& window, QMenu& menu) : window_(window), arranger_(window, menu) {
    connect(&arranger_, &DockArranger::layoutChanged, this, [this] {
        layoutAfterRun_.reset();
        isFirstLook_ = false;
        showAvailable();
    });
}

void Docks::add(DocumentTab& tab) {
    for (const auto& [panel, page] : pagesOf(tab))
        addPage(panel, page);
    const auto opens = [this](Panel panel) { return [this, panel] { arranger_.bringForward(panel); }; };
    connect(&tab, &DocumentTab::inspectorRequested, this, opens(Panel::Inspector));
    connect(&tab, &DocumentTab::scenariosRequested, this, opens(Panel::Scenarios));
    connect(&tab, &DocumentTab::runPanelRequested, this, &Docks::changeToPlay);
    connect(&tab.checkRunner, &check_panel::CheckRunner::started, this, opens(Panel::Check));
    connect(&tab.document, &document::Document::changed, &tab, [this, &tab](const edit::Edit& edit) {
        if (&tab == current_ && edit.stage && !tab.document.isPreviewing())
            showAvailable();
    });
    connect(&tab.document, &document::Document::revealed, &tab, [this, &tab](const Place& place) {
        if (std::holds_alternative<StageRef>(place.element))
            arranger_.bringForward(Panel::Stage);
        if (place.part != CodePart::None || !isOnDiagram(place.element))
            arranger_.bringForward(Panel::Inspector);
        tab.inspector.focusOn(place);
    });
    connect(&tab.document, &document::Document::selectionChanged, &tab, [this, &tab] {
        if (!tab.document.selectedStageItems().empty())
            arranger_.raise(Panel::Inspector);
    });
    connect(&tab.playback, &run::Playback::modeChanged, this, [this, &tab] {
        if (&tab != running_)
            return;
        if (running_ != current_)
            showPages();
        // A run that passes to another tab of its world stops here first.
        if (isRunning(&tab))
            followRun();
        else
            QTimer::singleShot(0, this, &Docks::followRun);
    });
}

void Docks::addPage(Panel panel, QWidget* page) {
    pagesOf(arranger_[panel]).addWidget(page);
}

void Docks::changeToPlay() {
    if (const PanelLayout before = arranger_.layout(); before != PanelLayout::Play) {
        arranger_.setLayout(PanelLayout::Play);
        layoutAfterRun_ = before;
    }
    arranger_.raise(Panel::Run);
}

void Docks::followRun() {
    if (std::exchange(isRunning_, isRunning(running_)) == isRunning_)
        return;
    showAvailable();
    if (isRunning_ && arranger_.layout() != PanelLayout::Check)
        changeToPlay();
    else if (!isRunning_ && layoutAfterRun_)
        arranger_.setLayout(*layoutAfterRun_);
    else
        arranger_.raise(isRunning_ ? Panel::Run : Panel::Inspector);
    // A stage is played with the keys, too.
    if (isRunning_ && !stageTab().document.machine().stage.items.empty() && stageTab().stage.isVisible())
        stageTab().stage.view().setFocus();
}

void Docks::chooseLayout(PanelLayout layout) {
    arranger_.setLayout(layout);
    layoutAfterRun_.reset();
}

void Docks::showSample() {
    if (!arranger_.isAvailable(Panel::Stage) && !arranger_.isAvailable(Panel::World))
        return;
    chooseLayout(PanelLayout::Play);
    isFirstLook_ = true;
    showAvailable();
}

void Docks::showProject() {
    hasProject_ = isProjectNew_ = true;
    showAvailable();
}

void Docks::setHasGame(bool hasGame) {
    if (std::exchange(hasGame_, hasGame) == hasGame)
        return;
    showAvailable();
    if (hasGame)
        arranger_.bringForward(Panel::Game);
}

void Docks::goTo(Panel panel) {
    if (std::exchange(isFirstLook_, false))
        showAvailable();
    arranger_.bringForward(panel);
    window_.layout()->activate();
    if (QWidget* page = pagesOf(arranger_[panel]).currentWidget())
        widgets::focusFirstIn(*page);
}

void Docks::goToPanel(QWidget& owner) {
    std::vector<widgets::QuickPick::Choice> choices;
    for (std::size_t position = 0; position < panelTitles.size(); ++position) {
        if (const auto panel = static_cast<Panel>(position); arranger_.isAvailable(panel) || panel == Panel::Tuning)
            choices.push_back({panelTitles[position], {}, [this, panel] { goTo(panel); }});
    }
    new widgets::QuickPick(owner, "Choose a panel", {}, widgets::bestMatchesAmong(std::move(choices)));
}

void Docks::showFor(DocumentTab* tab, QWidget* world) {
    const bool hadWorld = std::exchange(hasWorld_, world != nullptr);
    if (world != nullptr)
        pagesOf(arranger_[Panel::World]).setCurrentWidget(world);
    DocumentTab* running = tab != nullptr ? &tab->runTab() : nullptr;
    const bool isSame =
        std::pair(std::exchange(current_, tab), std::exchange(running_, running)) == std::pair(tab, running);
    // Changing tabs is no reason to change the layout.
    isRunning_ = isSame ? isRunning_ : isRunning(running);
    if (tab == nullptr)
        showAvailable();
    else if (!isSame || hadWorld != hasWorld_)
        showPages();
    else
        running_->playback.setShownUse(tab->shownRun.uses());
}

// While the holder runs, its stage is where the game is played.
DocumentTab& Docks::stageTab() const {
    return isRunning(running_) && !running_->document.machine().stage.isBlank() ? *running_ : *current_;
}

void Docks::showPages() {
    running_->playback.setShownUse(current_->shownRun.uses());
    std::map<Panel, QWidget*> pages = pagesOf(*current_);
    for (const Panel panel : {Panel::Run, Panel::Log, Panel::Timeline})
        pages[panel] = pagesOf(*running_).at(panel);
    pages[Panel::Stage] = &stageTab().stage;
    for (const auto& [panel, page] : pages)
        pagesOf(arranger_[panel]).setCurrentWidget(page);
    showAvailable();
}

// A panel takes room only while there is something in it.
void Docks::showAvailable() {
    if (current_ == nullptr)
        return arranger_.setAvailable({}, 0);
    const Stage& stage = stageTab().document.machine().stage;
    isFirstLook_ = isFirstLook_ && !isRunning(running_);
    const bool showsRun = isRunning(running_) || (arranger_.layout() != PanelLayout::Check && !isFirstLook_);
    const std::map<Panel, bool> conditions{{Panel::Game, hasGame_},       {Panel::World, hasWorld_},
                                           {Panel::Project, hasProject_}, {Panel::Stage, !stage.isBlank()},
                                           {Panel::Timeline, showsRun},   {Panel::Log, showsRun},
                                           {Panel::Tuning, !isFirstLook_}};
    std::set<Panel> available;
    for (std::size_t position = 0; position < panelTitles.size(); ++position) {
        if (const auto panel = static_cast<Panel>(position); valueAt(conditions, panel).value_or(true))
            available.insert(panel);
    }
    const double aspectOfStage = stage.isBlank() ? 0 : static_cast<double>(stage.size.h) / stage.size.w;
    arranger_.setAvailable(std::move(available),
                           hasWorld_ && arranger_.layout() == PanelLayout::Play ? usualAspectOfWorld : aspectOfStage);
    if (std::exchange(isProjectNew_, false))
        arranger_.bringForward(Panel::Project);
}

} // namespace stateyard::window
