#include "core/layout/path_search.h"

#include "core/layout/cost_grid.h"

#include <cstdlib>
#include <limits>
#include <queue>
#include <unordered_map>

namespace stateyard {
namespace {

constexpr float bendCost = 70;
constexpr float offCentreCost = 1.2F;
constexpr int cornerMargin = 12;

// A heading is an axis and a sense: 0 right, 1 left, 2 down, 3 up.
constexpr int headings = 4;

struct Port {
    CostGrid::Node node;
    int heading; // of a path that leaves the box here
    float cost;
};

std::vector<Port> portsOf(const CostGrid& grid, const PathEnd& end) {
    std::vector<Port> ports;
    for (int side = 0; side < headings; ++side) {
        const Axis axis = side / 2;
        const Interval across = extent(end.box, 1 - axis);
        const Interval open = across.grownBy(-std::min(cornerMargin, (across.high - across.low) / 2));
        const int preferred = along(end.preferred, 1 - axis);
        const Interval depth = extent(end.box, axis);
        CostGrid::Node node{};
        node[axis] = grid.position(axis, side % 2 == 0 ? depth.high : depth.low);
        for (int line = 0; line < grid.count(1 - axis); ++line) {
            const int coordinate = grid.lines(1 - axis)[line];
            node[1 - axis] = line;
            // On a long side, the middle matters less.
            const float weight =
                offCentreCost * std::min(1.0F, 60.0F / static_cast<float>(across.high - across.low + 1));
            if (coordinate == preferred || (open.low <= coordinate && coordinate <= open.high))
                ports.push_back({node, end.inside ? side ^ 1 : side,
                                 weight * static_cast<float>(std::abs(coordinate - preferred))});
        }
    }
    return ports;
}

int distanceTo(const PathEnd& end, Point point) {
    if (end.inside)
        return 0;
    const Box& box = end.box;
    return std::max({box.x - point.x, point.x - box.right(), 0}) +
           std::max({box.y - point.y, point.y - box.bottom(), 0});
}

// A* over situations: a node, the heading on arriving there, and whether the point to pass through is behind.
class Search {
public:
    explicit Search(const PathRequest& request)
        : request_(request), grid_(request),
          best_(static_cast<std::size_t>(grid_.count(0)) * grid_.count(1) * headings * 2, unreached),
          previous_(best_.size()) {}

    Polyline run() {
        std::unordered_map<int, float> arrivals;
        for (const Port& port : portsOf(grid_, request_.to))
            arrivals[encode({port.node, port.heading ^ 1, true})] = port.cost;
        for (const Port& port : portsOf(grid_, request_.from))
            step({port.node, port.heading, !request_.via}, port.heading, port.cost, start);

        float cheapest = unreached;
        int last = start;
        while (!open_.empty() && open_.top().first < cheapest) {
            const auto [estimate, code] = open_.top();
            open_.pop();
            const Situation here = decode(code);
            if (estimate > best_[code] + remaining(here))
                continue;
            if (const auto arrival = arrivals.find(code);
                arrival != arrivals.end() && best_[code] + arrival->second < cheapest) {
                cheapest = best_[code] + arrival->second;
                last = code;
            }
            for (int heading = 0; heading < headings; ++heading) {
                if (heading != (here.heading ^ 1))
                    step(here, heading, best_[code] + turnCost(here, heading), code);
            }
        }
        return last == start ? Polyline{request_.from.preferred, request_.to.preferred} : traceBack(last);
    }

private:
    static constexpr float unreached = std::numeric_limits<float>::max();
    static constexpr int start = -1;

    struct Situation {
        CostGrid::Node node;
        int heading;
        bool passed;
    };

    int encode(Situation situation) const {
        return (grid_.index(situation.node) * headings + situation.heading) * 2 + (situation.passed ? 1 : 0);
    }
    Situation decode(int code) const { return {grid_.node(code / 2 / headings), code / 2 % headings, code % 2 == 1}; }

    // A bend under a label is hidden, and would look like a mistake.
    float turnCost(Situation here, int heading) const {
        if (heading == here.heading)
            return 0;
        return grid_.point(here.node) == request_.via ? 1.5F * bendCost : bendCost;
    }

    float remaining(Situation situation) const {
        const Point point = grid_.point(situation.node);
        if (situation.passed)
            return static_cast<float>(distanceTo(request_.to, point));
        const Point via = *request_.via;
        return static_cast<float>(std::abs(via.x - point.x) + std::abs(via.y - point.y) + distanceTo(request_.to, via));
    }

    void step(Situation from, int heading, float cost, int fromCode) {
        const Axis axis = heading / 2;
        Situation to{from.node, heading, from.passed};
        to.node[axis] += heading % 2 == 0 ? 1 : -1;
        if (to.node[axis] < 0 || to.node[axis] >= grid_.count(axis))
            return;
        to.passed = to.passed || grid_.point(to.node) == request_.via;
        cost += grid_.stepCost(heading % 2 == 0 ? from.node : to.node, axis);
        const int code = encode(to);
        if (cost >= best_[code])
            return;
        best_[code] = cost;
        previous_[code] = fromCode;
        open_.emplace(cost + remaining(to), code);
    }

    // Keeps only the ends and the bends.
    Polyline traceBack(int code) const {
        Situation later = decode(code);
        Polyline points{grid_.point(later.node)};
        for (code = previous_[code]; code != start; code = previous_[code]) {
            const Situation here = decode(code);
            if (here.heading != later.heading)
                points.push_back(grid_.point(here.node));
            later = here;
        }
        later.node[later.heading / 2] -= later.heading % 2 == 0 ? 1 : -1;
        points.push_back(grid_.point(later.node));
        std::ranges::reverse(points);
        return points;
    }

    const PathRequest& request_;
    CostGrid grid_;
    std::vector<float> best_;
    std::vector<int> previous_;
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> open_;
};

} // namespace

Polyline findPath(const PathRequest& request) {
    return Search(request).run();
}

} // namespace stateyard
