// Right-angled paths, and coordinates along either axis.
#pragma once

#include "core/model/geometry.h"

#include <cstdlib>
#include <vector>

namespace stateyard::inline model {

using Polyline = std::vector<Point>;

// 0 is x and 1 is y, so that one piece of code serves both directions.
using Axis = int;

inline int& along(Point& point, Axis axis) {
    return axis == 0 ? point.x : point.y;
}

inline int along(const Point& point, Axis axis) {
    return axis == 0 ? point.x : point.y;
}

struct Interval {
    int low = 0;
    int high = 0;

    Interval grownBy(int margin) const { return {low - margin, high + margin}; }
    Interval shared(Interval other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
    int length() const { return high - low; }
    bool contains(int value) const { return low <= value && value <= high; }
};

inline Interval extent(const Box& box, Axis axis) {
    return axis == 0 ? Interval{box.x, box.right()} : Interval{box.y, box.bottom()};
}

inline int distanceBetween(Point a, Point b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

// Whether the path enters the box. Running along its border does not count.
inline bool passesThrough(const Polyline& path, const Box& box) {
    return std::ranges::adjacent_find(path, [&](Point a, Point b) { return Box::between(a, b).overlaps(box); }) !=
           path.end();
}

struct PointOnPath {
    Point point;
    int travelled = 0; // from the start of the path
};

inline PointOnPath nearestOn(const Polyline& path, Point wanted) {
    PointOnPath best{path.front()};
    int travelled = 0;
    for (std::size_t end = 1; end < path.size(); ++end) {
        const Point candidate = Box::between(path[end - 1], path[end]).nearestTo(wanted);
        if (distanceBetween(candidate, wanted) < distanceBetween(best.point, wanted))
            best = {candidate, travelled + distanceBetween(path[end - 1], candidate)};
        travelled += distanceBetween(path[end - 1], path[end]);
    }
    return best;
}

} // namespace stateyard::inline model
