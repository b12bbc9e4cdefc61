#include "editor/window/panel_layouts.h"

#include <algorithm>

namespace stateyard::window {
namespace {

constexpr int sideWidth = 320;
constexpr int listWidth = 260;
// The menus, the toolbar and the status bar, and then the tabs above the canvas.
constexpr int barsHeight = 100;
constexpr int tabsHeight = 36;
constexpr double leastShareOfCanvas = 0.6;
constexpr int roomyWidth = 1400;

int bottomHeight(const LayoutInputs& inputs) {
    const int height = inputs.window.height();
    return inputs.isTuning ? std::max(height / 3, 260) : std::clamp(height / 4, 170, 240);
}

// The world or the stage, as tall as its proportions ask, above the group that takes the rest.
std::vector<PanelGroup> sceneColumn(const LayoutInputs& inputs, int width, std::vector<Panel> below) {
    const int height = inputs.window.height() - barsHeight;
    constexpr int controlsHeight = 44;
    const int scene = std::min(static_cast<int>(width * inputs.sceneAspect) + controlsHeight, height * 7 / 10);
    return {{Qt::RightDockWidgetArea, {Panel::World}, {width, scene}},
            {Qt::RightDockWidgetArea, {Panel::Stage}, {width, scene}},
            {Qt::RightDockWidgetArea, std::move(below), {width, height - scene}}};
}

std::vector<PanelGroup> drawGroups(const LayoutInputs& inputs) {
    const QSize window = inputs.window;
    const int height = window.height() - barsHeight;
    const double canvasBetweenTwoColumns = 1.0 * (window.width() - sideWidth - listWidth) * (height - tabsHeight);
    std::vector<PanelGroup> groups = sceneColumn(inputs, sideWidth, {Panel::Inspector, Panel::Run, Panel::Check});
    if (canvasBetweenTwoColumns >= leastShareOfCanvas * window.width() * window.height()) {
        groups.push_back(
            {Qt::LeftDockWidgetArea, {Panel::Outline, Panel::Project, Panel::Game}, {listWidth, height / 2}});
        groups.push_back({Qt::LeftDockWidgetArea,
                          {Panel::Declarations, Panel::Problems, Panel::Scenarios},
                          {listWidth, height / 2}});
    } else {
        groups.back().size.setHeight(height * 3 / 5);
        groups.insert(groups.end() - 1, {Qt::RightDockWidgetArea,
                                         {Panel::Outline, Panel::Declarations, Panel::Problems, Panel::Project,
                                          Panel::Game, Panel::Scenarios},
                                         {sideWidth, height * 2 / 5}});
    }
    groups.push_back({Qt::BottomDockWidgetArea,
                      {Panel::Tuning, Panel::Timeline, Panel::Log},
                      {window.width(), bottomHeight(inputs)}});
    return groups;
}

std::vector<PanelGroup> playGroups(const LayoutInputs& inputs) {
    const QSize window = inputs.window;
    const int width = inputs.sceneAspect > 0 ? std::max(window.width() * 36 / 100, sideWidth) : sideWidth;
    const QSize bottom(window.width() - width, bottomHeight(inputs));
    std::vector<PanelGroup> groups =
        sceneColumn(inputs, width, {Panel::Run, Panel::Inspector, Panel::Scenarios, Panel::Check});
    groups.push_back({Qt::LeftDockWidgetArea,
                      {Panel::Game, Panel::Outline, Panel::Project, Panel::Declarations},
                      {listWidth, window.height()}});
    if (window.width() < roomyWidth) {
        groups.push_back(
            {Qt::BottomDockWidgetArea, {Panel::Timeline, Panel::Tuning, Panel::Log, Panel::Problems}, bottom});
    } else {
        groups.push_back(
            {Qt::BottomDockWidgetArea, {Panel::Timeline, Panel::Tuning}, {bottom.width() * 5 / 8, bottom.height()}});
        groups.push_back(
            {Qt::BottomDockWidgetArea, {Panel::Log, Panel::Problems}, {bottom.width() * 3 / 8, bottom.height()}});
    }
    return groups;
}

std::vector<PanelGroup> checkGroups(const LayoutInputs& inputs) {
    const QSize window = inputs.window;
    const int width = inputs.sceneAspect > 0 ? std::max(window.width() * 24 / 100, 300) : 300;
    std::vector<PanelGroup> groups = sceneColumn(inputs, width, {Panel::Inspector, Panel::Run});
    groups.push_back({Qt::LeftDockWidgetArea,
                      {Panel::Check, Panel::Scenarios, Panel::Problems, Panel::Project, Panel::Outline,
                       Panel::Declarations, Panel::Game},
                      {std::max(window.width() / 5, 360), window.height()}});
    groups.push_back({Qt::BottomDockWidgetArea,
                      {Panel::Timeline, Panel::Log, Panel::Tuning},
                      {window.width(), bottomHeight(inputs)}});
    return groups;
}

} // namespace

std::set<Panel> panelsOf(PanelLayout layout) {
    switch (layout) {
    case PanelLayout::Draw:
        return {Panel::Outline, Panel::Declarations, Panel::Problems, Panel::Project, Panel::Inspector};
    case PanelLayout::Play:
        return {Panel::Game,      Panel::World,    Panel::Stage,  Panel::Run, Panel::Inspector,
                Panel::Scenarios, Panel::Timeline, Panel::Tuning, Panel::Log};
    case PanelLayout::Check: break;
    }
    return {Panel::Check,     Panel::Scenarios, Panel::Problems, Panel::Project, Panel::Stage,
            Panel::Inspector, Panel::Run,       Panel::Timeline, Panel::Log};
}

PanelLayout homeOf(Panel panel) {
    if (panelsOf(PanelLayout::Draw).contains(panel))
        return PanelLayout::Draw;
    return panel != Panel::Scenarios && panelsOf(PanelLayout::Play).contains(panel) ? PanelLayout::Play
                                                                                    : PanelLayout::Check;
}

std::vector<PanelGroup> groupsOf(PanelLayout layout, const LayoutInputs& inputs) {
    if (layout == PanelLayout::Draw)
        return drawGroups(inputs);
    return layout == PanelLayout::Play ? playGroups(inputs) : checkGroups(inputs);
}

} // namespace stateyard::window
