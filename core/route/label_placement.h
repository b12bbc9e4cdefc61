// Finds a spot for a transition's label that is clear of states and other labels, and shapes a self-transition's loop.
#pragma once

#include "core/route/obstacle_query.h"
#include "core/route/route.h"
#include "core/route/state_frames.h"

namespace stateyard::route {

class LabelPlacer {
public:
    LabelPlacer(const StateFrames& frames, ObstacleQuery& drawn, const RouteInputs& needs)
        : frames_(frames), drawn_(drawn), needs_(needs) {}

    // On the path if there is room, else beside it, else at the nearest clear spot.
    Box placeOn(const Polyline& path) const;
    // The point for `loopThrough` at which a loop on the source covers least.
    Point placeLoop() const;
    // Whether the box is on a state, or on the text or border of one that holds an end.
    bool coversState(const Box& box) const;
    bool isClear(const Box& box) const;

private:
    bool covers(const Box& box, StateHandle state) const;
    double clutterUnder(const Box& box) const;
    Box nearestClearSpot(Point wanted) const;

    const StateFrames& frames_;
    ObstacleQuery& drawn_;
    const RouteInputs& needs_;
};

// A loop on the side of the state that faces `label`. The label is moved onto it.
Polyline loopThrough(const Box& state, Point& label);

} // namespace stateyard::route
