// Draws one transition among all that is already on the canvas.
#pragma once

#include "core/route/obstacle_query.h"
#include "core/route/path_search.h"
#include "core/route/route.h"
#include "core/route/state_frames.h"

namespace stateyard::route {

class Router {
public:
    Router(const Machine& machine, const StateFrames& frames, ObstacleQuery& drawn)
        : machine_(machine), frames_(frames), drawn_(drawn) {}

    RoutePlan plan(const RouteInputs& needs, BundlePlace bundle) const;
    // With `keptPath`, only the label and any further branches are placed.
    Route route(const RouteInputs& needs, const RoutePlan& plan, const Polyline* keptPath = nullptr) const;

private:
    using States = std::vector<StateHandle>;

    Route searchedRoute(const RouteInputs& needs, const RoutePlan& plan, const Polyline* keptPath) const;
    States childrenNear(StateHandle parent, const Box& area) const;
    bool holds(StateHandle outer, StateHandle inner) const;
    States statesAround(StateHandle a, StateHandle b) const;
    PathRequest between(StateHandle source, StateHandle target) const;
    Polyline connect(const RouteInputs& needs, const RoutePlan& plan, std::optional<Point> label) const;
    Polyline connectLevelByLevel(StateHandle source, StateHandle target) const;
    void descend(Polyline& path, StateHandle outer, StateHandle end) const;
    Polyline search(PathRequest request, const States& passable) const;
    void addObstacles(PathRequest& request, const States& passable) const;

    const Machine& machine_;
    const StateFrames& frames_;
    ObstacleQuery& drawn_;
};

} // namespace stateyard::route
