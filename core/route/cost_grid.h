// The lines along which a path may run, and what each step between two crossings costs.
#pragma once

#include "core/route/path_search.h"

#include <array>

namespace stateyard::route {

class CostGrid {
public:
    // The position of a crossing among the lines of each axis.
    using Node = std::array<int, 2>;

    explicit CostGrid(const PathRequest& request);

    const std::vector<int>& lines(Axis axis) const { return lines_[axis]; }
    int count(Axis axis) const { return static_cast<int>(lines_[axis].size()); }
    // Of the first line at or after the coordinate.
    int position(Axis axis, int coordinate) const;
    int index(Node node) const { return node[1] * count(0) + node[0]; }
    Node node(int index) const { return {index % count(0), index / count(0)}; }
    Point point(Node node) const { return {lines_[0][node[0]], lines_[1][node[1]]}; }
    // From the node to its next neighbour along the axis.
    float stepCost(Node node, Axis axis) const { return costs_[axis][index(node)]; }

private:
    void chooseLines(const PathRequest& request, Axis axis);
    void chargeLength(Axis axis, Interval run, Interval across, float perUnit);
    void chargeCrossing(Axis axis, int at, Interval across, float cost);
    void chargeSegment(const Box& segment, int clearance, float perUnit, float crossing);

    std::array<std::vector<int>, 2> lines_;
    std::array<std::vector<float>, 2> costs_;
};

} // namespace stateyard::route
