// Which panels each layout has, and where they go until the user moves them.
#pragma once

#include <QSize>
#include <Qt>

#include <array>
#include <cstdint>
#include <set>
#include <vector>

namespace stateyard::window {

enum class Panel : std::uint8_t {
    Outline,
    Game,
    Declarations,
    Scenarios,
    World,
    Stage,
    Inspector,
    Run,
    Check,
    Problems,
    Log,
    Timeline,
    Project,
    Tuning
};
inline constexpr std::array panelTitles{"Outline", "Game",      "Declarations", "Scenarios", "World",
                                        "Stage",   "Inspector", "Run",          "Check",     "Problems",
                                        "Log",     "Timeline",  "Project",      "Tuning"};

enum class PanelLayout : std::uint8_t { Draw, Play, Check };

// Panels that share a place, as tabs. The groups of an area follow each other.
struct PanelGroup {
    Qt::DockWidgetArea area;
    std::vector<Panel> panels;
    QSize size;
};

// What decides the sizes.
struct LayoutInputs {
    QSize window;
    double sceneAspect = 0; // the height of the stage or the world over its width, if there is one
    bool isTuning = false;
};

std::set<Panel> panelsOf(PanelLayout layout);
// The layout to change to, for a panel that the present one lacks.
PanelLayout homeOf(Panel panel);
// Every panel has a place in every layout, for when the user asks for it there.
std::vector<PanelGroup> groupsOf(PanelLayout layout, const LayoutInputs& inputs);

} // namespace stateyard::window
