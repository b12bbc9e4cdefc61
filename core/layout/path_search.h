// Finds one right-angled path between two boxes: short, with few bends, clear of boxes and apart from other paths.
#pragma once

#include "core/model/geometry.h"

#include <optional>
#include <vector>

namespace stateyard {

using Polyline = std::vector<Point>;

// Horizontal or vertical.
struct Segment {
    Point from;
    Point to;

    Box bounds() const { return Box::between(from, to); }
    bool operator==(const Segment&) const = default;
};

struct PathEnd {
    Box box;
    Point preferred;     // the path meets a side as near to this as it cheaply can
    bool inside = false; // the path runs inside this box, as between a parent and its child

    bool operator==(const PathEnd&) const = default;
};

struct PathRequest {
    PathEnd from;
    PathEnd to;
    std::optional<Point> via;
    Box area; // where the path may go
    std::vector<Box> solids;
    std::vector<Box> texts;       // crossed only for want of a better way
    std::vector<Segment> borders; // crossed freely, but not followed
    std::vector<Segment> paths;

    bool operator==(const PathRequest&) const = default;
};

// Nothing is strictly forbidden, so there is always a path, of two points or more.
Polyline findPath(const PathRequest& request);

} // namespace stateyard
