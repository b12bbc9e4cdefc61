// The parts of the canvas that an edit has changed so far, and whether a route looked at one of them.
#pragma once

#include "core/route/obstacle_query.h"
#include "core/route/state_frames.h"

namespace stateyard::route {

// The label and the segments.
std::vector<BoxIndex::Entry> entriesOf(TransitionHandle handle, const Route& route);

class ChangedAreas {
public:
    void addFrame(StateHandle state, const edit::Change<StateFrame>& change);
    // Either can be null. What the two have in common is no change.
    void addRoute(TransitionHandle handle, const Route* before, const Route* after);

    bool empty() const { return !bounds_; }
    // `canvas` is what the route sees now.
    bool affect(const Route& route, const ObstacleQuery& canvas) const;

private:
    void add(const BoxIndex::Entry& entry);

    BoxIndex index_;
    std::optional<Box> bounds_;
};

} // namespace stateyard::route
