#include "editor/window/dock_arranger.h"

#include "stateyard/ids.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QPointer>
#include <QScopedValueRollback>
#include <QSettings>
#include <QStackedWidget>
#include <QVBoxLayout>
#include <span>

namespace stateyard::window {
namespace {

QWidget* makeDragHandle() {
    auto* grip = new QWidget;
    grip->setCursor(Qt::OpenHandCursor);
    grip->setToolTip("Drag here to move this panel");
    (new QVBoxLayout(grip))->setContentsMargins(0, 7, 0, 0);
    return grip;
}

// Hiding a panel would pass the keyboard on, and scroll to whatever comes next. This takes it away meanwhile, and then
// gives it back, or else to the canvas.
class FocusKeeper {
public:
    explicit FocusKeeper(QMainWindow& window) : window_(window), focused_(window.focusWidget()) {
        if (focused_ != nullptr && !window.centralWidget()->isAncestorOf(focused_))
            focused_->clearFocus();
    }
    FocusKeeper(const FocusKeeper&) = delete;
    FocusKeeper& operator=(const FocusKeeper&) = delete;

    ~FocusKeeper() {
        if (focused_ != nullptr)
            (focused_->visibleRegion().isEmpty() ? window_.centralWidget() : focused_.data())->setFocus();
    }

private:
    QMainWindow& window_;
    QPointer<QWidget> focused_;
};

QString keyOf(PanelLayout layout, const char* part) {
    constexpr std::array names{"draw", "play", "check"};
    return QString("layouts/%1/%2").arg(names[indexOf(layout)], part);
}

} // namespace

DockArranger::DockArranger(QMainWindow& window, QMenu& menu) : window_(window) {
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.installEventFilter(this);
    for (const char* title : panelTitles) {
        const auto panel = static_cast<Panel>(docks_.size());
        QDockWidget* dock = docks_[panel] = new QDockWidget(title, &window);
        dock->setObjectName(title);
        dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        dock->setWidget(new QStackedWidget);
        dock->installEventFilter(this);
        window.addDockWidget(Qt::LeftDockWidgetArea, dock);
        menu.addAction(dock->toggleViewAction());
        connect(dock->toggleViewAction(), &QAction::triggered, this,
                [this, panel](bool isOn) { setWanted(panel, isOn); });
        connect(dock, &QDockWidget::visibilityChanged, this, &DockArranger::hideRedundantTitles, Qt::QueuedConnection);
        connect(dock, &QDockWidget::dockLocationChanged, this, &DockArranger::hideRedundantTitles,
                Qt::QueuedConnection);
        connect(dock, &QDockWidget::dockLocationChanged, this, &DockArranger::keepPlaces);
    }
    connect(docks_.at(Panel::Tuning), &QDockWidget::visibilityChanged, &resizeSoon_, qOverload<>(&QTimer::start));
    const QSettings settings;
    for (const PanelLayout layout : {PanelLayout::Draw, PanelLayout::Play, PanelLayout::Check}) {
        Arrangement& one =
            arrangements_[layout] = {panelsOf(layout), settings.value(keyOf(layout, "places")).toByteArray()};
        for (const auto& [panel, dock] : docks_) {
            // Those that the user has added to the layout, or taken from it.
            if (settings.value(keyOf(layout, "toggled")).toStringList().contains(dock->objectName()) &&
                one.wanted.erase(panel) == 0)
                one.wanted.insert(panel);
        }
    }
    showWanted();
}

bool DockArranger::eventFilter(QObject* watched, QEvent* event) {
    const Qt::CursorShape cursor =
        event->type() == QEvent::MouseButtonRelease ? window_.cursor().shape() : Qt::ArrowCursor;
    if (watched == &window_ && (cursor == Qt::SplitHCursor || cursor == Qt::SplitVCursor))
        keepPlaces();
    else if (watched == &window_ && event->type() == QEvent::Resize && current().places.isEmpty())
        arrangeSoon_.start();
    for (const auto& [panel, dock] : event->type() == QEvent::Close ? docks_ : std::map<Panel, QDockWidget*>()) {
        if (dock == watched)
            setWanted(panel, false);
    }
    return false;
}

void DockArranger::setWanted(Panel panel, bool isWanted) {
    if (isWanted) {
        current().wanted.insert(panel);
        docks_.at(panel)->show();
        docks_.at(panel)->raise();
    } else {
        current().wanted.erase(panel);
    }
    resizeSoon_.start();
}

// The user has moved or resized a panel, so from now on this layout stays as they leave it.
void DockArranger::keepPlaces() {
    if (!isArranging_ && !available_.empty())
        current().places = window_.saveState();
}

// A panel behind another's tab counts as visible, but is moved out of the window.
bool DockArranger::isInFront(Panel panel) const {
    return !docks_.at(panel)->isHidden() && docks_.at(panel)->x() >= 0;
}

void DockArranger::noteFront() {
    if (available_.empty())
        return;
    current().inFront.clear();
    for (const auto& [panel, dock] : docks_) {
        if (isInFront(panel))
            current().inFront.insert(panel);
    }
}

void DockArranger::saveLayout() {
    noteFront();
    if (!current().places.isEmpty())
        keepPlaces();
    QStringList toggled;
    for (const auto& [panel, dock] : docks_) {
        if (current().wanted.contains(panel) != panelsOf(layout_).contains(panel))
            toggled.push_back(dock->objectName());
    }
    QSettings settings;
    settings.setValue(keyOf(layout_, "places"), current().places);
    settings.setValue(keyOf(layout_, "toggled"), toggled);
}

void DockArranger::setLayout(PanelLayout layout) {
    if (layout == layout_)
        return;
    saveLayout();
    layout_ = layout;
    const FocusKeeper focus(window_);
    emit layoutChanged();
    arrange();
}

void DockArranger::resetLayout() {
    current() = {panelsOf(layout_)};
    arrange();
}

void DockArranger::setAvailable(std::set<Panel> panels, double sceneAspect) {
    if (panels.empty())
        saveLayout();
    const bool wasPutAway = std::exchange(available_, std::move(panels)).empty();
    const bool hasNewShape = std::exchange(sceneAspect_, sceneAspect) != sceneAspect;
    if (wasPutAway)
        arrange();
    else if (showWanted() || hasNewShape)
        resizeSoon_.start();
}

void DockArranger::bringForward(Panel panel) {
    if (!current().wanted.contains(panel) && !panelsOf(layout_).contains(panel))
        setLayout(homeOf(panel));
    if (isAvailable(panel))
        setWanted(panel, true);
}

void DockArranger::raise(Panel panel) {
    if (!docks_.at(panel)->isHidden())
        docks_.at(panel)->raise();
}

LayoutInputs DockArranger::inputs() const {
    return {window_.size(), sceneAspect_, isInFront(Panel::Tuning)};
}

void DockArranger::arrange() {
    arrangeSoon_.stop();
    if (available_.empty())
        return;
    const QScopedValueRollback arranging(isArranging_, true);
    const FocusKeeper focus(window_);
    if (current().places.isEmpty() || !window_.restoreState(current().places))
        placeGroups();
    showWanted();
    for (const PanelGroup& group : groupsOf(layout_, inputs())) {
        const auto first =
            std::ranges::find_if(group.panels, [this](Panel one) { return !docks_.at(one)->isHidden(); });
        if (first != group.panels.end() && current().places.isEmpty())
            raise(*first);
    }
    std::ranges::for_each(current().inFront, [this](Panel panel) { raise(panel); });
    hideRedundantTitles();
    applySizes();
}

void DockArranger::placeGroups() {
    for (const auto& [panel, dock] : docks_)
        window_.removeDockWidget(dock);
    for (const PanelGroup& group : groupsOf(layout_, inputs())) {
        QDockWidget* first = docks_.at(group.panels.front());
        window_.addDockWidget(group.area, first);
        for (const Panel other : std::span(group.panels).subspan(1))
            window_.tabifyDockWidget(first, docks_.at(other));
    }
}

// False if nothing changed.
bool DockArranger::showWanted() {
    bool hasChanged = false;
    for (const auto& [panel, dock] : docks_) {
        const bool isShown = isAvailable(panel) && current().wanted.contains(panel);
        hasChanged = hasChanged || dock->isHidden() == isShown;
        dock->setVisible(isShown);
        dock->toggleViewAction()->setEnabled(isAvailable(panel));
    }
    return hasChanged;
}

// Qt splits the difference with a neighbour each time that it is asked.
void DockArranger::applySizes() {
    resizeSoon_.stop();
    constexpr int rounds = 3;
    for (int round = 0; round < rounds && current().places.isEmpty() && !available_.empty(); ++round) {
        window_.layout()->activate();
        QList<QDockWidget*> shown;
        QList<int> widths;
        QList<int> heights;
        for (const PanelGroup& group : groupsOf(layout_, inputs())) {
            const auto front = std::ranges::find_if(group.panels, [this](Panel one) { return isInFront(one); });
            if (front == group.panels.end())
                continue;
            shown.push_back(docks_.at(*front));
            widths.push_back(group.size.width());
            heights.push_back(group.size.height());
        }
        window_.resizeDocks(shown, widths, Qt::Horizontal);
        window_.resizeDocks(shown, heights, Qt::Vertical);
    }
    window_.layout()->activate();
}

// A panel that has a tab, or a heading of its own, needs no title bar as well. A thin strip stays, to drag it by.
void DockArranger::hideRedundantTitles() {
    for (const auto& [panel, dock] : docks_) {
        const bool needsNoTitle = panel == Panel::World || panel == Panel::Stage || panel == Panel::Inspector ||
                                  std::ranges::any_of(window_.tabifiedDockWidgets(dock),
                                                      [](const QDockWidget* other) { return !other->isHidden(); });
        if (needsNoTitle == (dock->titleBarWidget() != nullptr))
            continue;
        const std::unique_ptr<QWidget> old(dock->titleBarWidget());
        dock->setTitleBarWidget(needsNoTitle ? makeDragHandle() : nullptr);
    }
}

} // namespace stateyard::window
