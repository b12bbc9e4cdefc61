#include "editor/window/docks.h"

#include "editor/window/workspace.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace stateyard {
namespace {

QStackedWidget& pagesOf(const QDockWidget& dock) {
    return *static_cast<QStackedWidget*>(dock.widget());
}

QWidget* makeGrip() {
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
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    for (const auto& [panel, title] : {std::pair(Panel::Outline, "Outline"),
                                       {Panel::Declarations, "Declarations"},
                                       {Panel::Inspector, "Inspector"},
                                       {Panel::Run, "Run"},
                                       {Panel::Problems, "Problems"},
                                       {Panel::Log, "Log"}}) {
        QDockWidget* dock = docks_[panel] = new QDockWidget(title, &window);
        dock->setObjectName(title);
        dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        dock->setWidget(new QStackedWidget);
        window.addDockWidget(Qt::LeftDockWidgetArea, dock);
        dock->hide();
        dock->toggleViewAction()->setEnabled(false);
        menu.addAction(dock->toggleViewAction());
        connect(dock, &QDockWidget::visibilityChanged, this, &Docks::dropRepeatedTitles, Qt::QueuedConnection);
        connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::dropRepeatedTitles, Qt::QueuedConnection);
    }
}

std::map<Docks::Panel, QWidget*> Docks::panelsOf(Workspace& workspace) {
    return {{Panel::Outline, &workspace.outline},     {Panel::Declarations, &workspace.declarations},
            {Panel::Inspector, &workspace.inspector}, {Panel::Run, &workspace.run},
            {Panel::Problems, &workspace.problems},   {Panel::Log, &workspace.log}};
}

void Docks::add(Workspace& workspace) {
    for (const auto& [panel, page] : panelsOf(workspace))
        pagesOf(*docks_.at(panel)).addWidget(page);
    connect(&workspace, &Workspace::inspectorWanted, this, [this] { bringForward(Panel::Inspector); });
    connect(&workspace.document, &Document::revealed, &workspace, [this, &workspace](const Place& place) {
        if (place.part != CodePart::None || std::holds_alternative<DeclarationRef>(place.element))
            bringForward(Panel::Inspector);
        workspace.inspector.focusOn(place);
    });
    connect(&workspace.playback, &Playback::started, this, [this] {
        bringForward(Panel::Run);
        docks_.at(Panel::Log)->raise();
    });
    connect(&workspace.playback, &Playback::modeChanged, this, [this, &playback = workspace.playback] {
        if (playback.mode() != Playback::Mode::Stopped)
            return;
        docks_.at(Panel::Inspector)->raise();
        docks_.at(Panel::Problems)->raise();
    });
}

void Docks::bringForward(Panel panel) {
    docks_.at(panel)->show();
    docks_.at(panel)->raise();
}

void Docks::showFor(Workspace* workspace) {
    if (workspace != nullptr) {
        for (const auto& [panel, page] : panelsOf(*workspace))
            pagesOf(*docks_.at(panel)).setCurrentWidget(page);
    }
    if (onShow_ == (workspace != nullptr))
        return;
    remember();
    onShow_ = workspace != nullptr;
    for (const auto& [panel, dock] : docks_) {
        dock->setVisible(onShow_);
        dock->toggleViewAction()->setEnabled(onShow_);
    }
    if (onShow_ && !window_.restoreState(arrangement_))
        arrangeAsNew();
    docks_.at(Panel::Inspector)->raise();
    docks_.at(Panel::Problems)->raise();
    dropRepeatedTitles();
}

void Docks::arrangeAsNew() {
    const auto place = [this](Qt::DockWidgetArea area, Panel first, Panel second) {
        for (const Panel panel : {first, second}) {
            window_.addDockWidget(area, docks_.at(panel));
            docks_.at(panel)->show();
        }
        if (area != Qt::LeftDockWidgetArea)
            window_.tabifyDockWidget(docks_.at(first), docks_.at(second));
        docks_.at(first)->raise();
    };
    place(Qt::LeftDockWidgetArea, Panel::Outline, Panel::Declarations);
    place(Qt::RightDockWidgetArea, Panel::Inspector, Panel::Run);
    place(Qt::BottomDockWidgetArea, Panel::Problems, Panel::Log);
    window_.resizeDocks({docks_.at(Panel::Outline), docks_.at(Panel::Inspector)}, {224, 300}, Qt::Horizontal);
    window_.resizeDocks({docks_.at(Panel::Outline), docks_.at(Panel::Declarations), docks_.at(Panel::Problems)},
                        {window_.height() * 2 / 5, window_.height() * 3 / 5, 130}, Qt::Vertical);
}

void Docks::remember() {
    if (onShow_)
        QSettings().setValue("panels", arrangement_ = window_.saveState());
}

// A panel that has a tab needs no title bar as well. A thin strip stays, to drag it by.
void Docks::dropRepeatedTitles() {
    for (const auto& [panel, dock] : docks_) {
        const bool hasTab = std::ranges::any_of(window_.tabifiedDockWidgets(dock),
                                                [](const QDockWidget* other) { return !other->isHidden(); });
        if (hasTab == (dock->titleBarWidget() != nullptr))
            continue;
        const std::unique_ptr<QWidget> old(dock->titleBarWidget());
        dock->setTitleBarWidget(hasTab ? makeGrip() : nullptr);
    }
}

} // namespace stateyard
