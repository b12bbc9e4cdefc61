// Finds one right-angled path between two boxes: short, with few bends, clear of boxes and apart from other paths.
#pragma once

#include "core/model/polyline.h"

#include <optional>

namespace stateyard::route {

struct PathEnd {
    enum class Kind : std::uint8_t {
        Outside,
        Inside, // the path runs inside the box, as between a parent and its child
        Around, // the true end lies within the box, at `preferred`
        Gate,   // the path goes into the box from `preferred`, a point of its border
    };

    Box box;
    Point preferred; // the path meets a side as near to this as it cheaply can
    Kind kind = Kind::Outside;
};

struct PathRequest {
    PathEnd from;
    PathEnd to;
    std::vector<Point> vias{}; // to pass through, in order
    bool viaIsLabel = false;
    Box area{}; // where the path may go
    int clearance = 20;
    std::vector<Box> solids{};
    std::vector<Box> texts{}; // crossed only for want of a better way
    // These two are lines: boxes without width or without height.
    std::vector<Box> borders{}; // crossed freely, but not followed
    std::vector<Box> paths{};
};

// Nothing is strictly forbidden, so there is always a path, of two points or more.
Polyline findPath(const PathRequest& request);

} // namespace stateyard::route
