// Draws one transition among all that is already on the canvas.
#pragma once

#include "core/route/box_index.h"
#include "core/route/path_search.h"
#include "core/route/route.h"
#include "core/route/state_frames.h"

namespace stateyard {

// Transitions between the same two states run side by side, evenly about the middle.
struct BundlePlace {
    int position = 0;
    int count = 1;
    Size widestLabel{};
};

class Router {
public:
    Router(const Machine& machine, const StateFrames& frames, const BoxIndex& drawn)
        : machine_(machine), frames_(frames), drawn_(drawn) {}

    // With `keptPath`, only the label and any further branches are placed.
    Route route(RouteNeeds needs, BundlePlace bundle, const Polyline* keptPath = nullptr) const;

private:
    using States = std::vector<StateHandle>;

    bool holds(StateHandle outer, StateHandle inner) const;
    States statesAround(StateHandle a, StateHandle b) const;
    PathRequest between(StateHandle source, StateHandle target) const;
    Polyline connect(const RouteNeeds& needs, BundlePlace bundle, std::optional<Point> label) const;
    Polyline connectLevelByLevel(StateHandle source, StateHandle target) const;
    void descend(Polyline& path, StateHandle outer, StateHandle end) const;
    Polyline search(PathRequest request, const States& passable) const;
    void addObstacles(PathRequest& request, const States& passable) const;

    const Machine& machine_;
    const StateFrames& frames_;
    const BoxIndex& drawn_;
};

} // namespace stateyard
