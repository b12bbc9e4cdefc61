// How one transition is drawn, and what that was worked out from.
#pragma once

#include "core/model/machine.h"
#include "core/model/polyline.h"

namespace stateyard::route {

// On the canvas. An end that is not on show is replaced by the state that stands for it.
struct RouteInputs {
    struct End {
        StateHandle state{};
        Box box;
        bool isBeyond = false; // the true end is outside this state, the outermost on show

        bool operator==(const End&) const = default;
    };

    std::vector<End> ends; // the source, then the targets
    std::optional<Point> label{};
    std::vector<Point> bends{};
    Size labelSize{};

    StateHandle source() const { return ends[0].state; }
    StateHandle target() const { return ends[1].state; }
    bool isPinned() const { return label || !bends.empty(); }
    void moveBy(Point offset);
    bool operator==(const RouteInputs&) const = default;
};

// Transitions between the same two states run side by side, evenly about the middle.
struct BundlePlace {
    int position = 0;
    int count = 1;
    Size widestLabel{};

    bool operator==(const BundlePlace&) const = default;
};

// Which end of an arrow is a state with too many arrows for each to have a path of its own.
enum class Hub : std::uint8_t { None, Source, Target };

// What a route takes from the rest of the machine, however far away that is drawn.
struct RoutePlan {
    BundlePlace bundle{};
    std::vector<StateHandle> around{}; // the states that hold the source or the first target
    bool goesLevelByLevel = false;
    Hub hub = Hub::None;

    bool operator==(const RoutePlan&) const = default;
};

// A part of the canvas that the router looked at. A change anywhere else cannot change the route.
struct Lookup {
    enum class LookupKind : std::uint8_t { Anything, Segments, Level, Crowd };

    Box area;
    LookupKind of = LookupKind::Anything; // of a crowd, it only counts that it is one
    StateHandle level{};                  // of that kind, only this state and its children count
};

// A transition that leads to no state has none: it is a line of its source's heading.
struct Route {
    RouteInputs needs;
    std::vector<Polyline> paths{}; // to the first target, then from the label to each further one
    Box label{};
    Box bounds{};
    RoutePlan plan{};
    std::vector<Lookup> lookups{};

    void moveBy(Point offset);
    // Whether they are drawn the same.
    bool operator==(const Route& other) const {
        return needs == other.needs && paths == other.paths && label == other.label;
    }
};

inline void RouteInputs::moveBy(Point offset) {
    for (End& end : ends)
        end.box = end.box.movedBy(offset);
    for (Point& bend : bends)
        bend = bend + offset;
    if (label)
        label = *label + offset;
}

inline void Route::moveBy(Point offset) {
    needs.moveBy(offset);
    for (Polyline& path : paths) {
        for (Point& point : path)
            point = point + offset;
    }
    label = label.movedBy(offset);
    bounds = bounds.movedBy(offset);
}

} // namespace stateyard::route
