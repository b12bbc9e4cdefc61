// What the router sees of the canvas while it draws one arrow, with a record of where it looked.
#pragma once

#include "core/route/box_index.h"
#include "core/route/route.h"

#include <utility>

namespace stateyard::route {

class ObstacleQuery {
public:
    using Entries = std::vector<BoxIndex::Entry>;
    using Filter = std::function<bool(TransitionHandle)>;

    // It sees every state, and the arrows that `isVisible` accepts, or without that, all of them.
    explicit ObstacleQuery(const BoxIndex& drawn, Filter isVisible = {})
        : drawn_(drawn), isVisible_(std::move(isVisible)) {}

    // Each gives those that overlap or touch the area, in no order.
    Entries near(const Box& area);
    Entries segmentsNear(const Box& area);
    Entries nearUnlessCrowded(const Box& area);
    // Whether it holds so much that avoiding other arrows there is hopeless and slow.
    bool isCrowded(const Box& area) const;

    // For a caller that reads the frames of a state and its children directly.
    void noteLevel(StateHandle level, const Box& area) { lookups_.push_back({area, Lookup::LookupKind::Level, level}); }
    // For the same caller, which notes the level itself.
    Entries statesNear(const Box& area) const { return drawn_.statesNear(area); }
    std::vector<Lookup> takeLookups() { return std::exchange(lookups_, {}); }

private:
    bool sees(const BoxIndex::Entry& entry) const;
    void note(const Box& area, Lookup::LookupKind of);

    const BoxIndex& drawn_;
    Filter isVisible_;
    std::vector<Lookup> lookups_;
};

} // namespace stateyard::route
