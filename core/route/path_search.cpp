#include "core/route/path_search.h"

#include "core/route/cost_grid.h"

#include <cstdlib>
#include <limits>
#include <queue>
#include <unordered_map>
#include <utility>

namespace stateyard::route {
namespace {

constexpr float bendCost = 70;
constexpr int cornerMargin = 12;
// On a grid with more crossings, a good path found soon is worth more than the best.
constexpr int mostNodesForTheBest = 2500;

// A heading is an axis and a sense: 0 right, 1 left, 2 down, 3 up.
constexpr int headings = 4;

struct Port {
    CostGrid::Node node;
    int heading; // of a path that leaves the box here
    float cost;
};

int sideLine(const Box& box, int side) {
    const Interval depth = extent(box, side / 2);
    return side % 2 == 0 ? depth.high : depth.low;
}

bool runsInside(const PathEnd& end) {
    return end.kind == PathEnd::Kind::Inside || end.kind == PathEnd::Kind::Gate;
}

void addPorts(std::vector<Port>& ports, const CostGrid& grid, const PathEnd& end, int side) {
    const Axis axis = side / 2;
    const int depth = std::abs(sideLine(end.box, side) - along(end.preferred, axis));
    if (end.kind == PathEnd::Kind::Gate && depth != 0)
        return;
    const Interval across = extent(end.box, 1 - axis);
    const int preferred = along(end.preferred, 1 - axis);
    const Interval open = end.kind == PathEnd::Kind::Gate
                              ? Interval{preferred, preferred}
                              : across.grownBy(-std::min(cornerMargin, across.length() / 2));
    // Above 1, so that no length is saved by leaving near a corner. The middle of a short side matters most.
    const float weight = 1.02F + 20.0F / static_cast<float>(across.length() + 40);
    const auto base = static_cast<float>(end.kind == PathEnd::Kind::Around ? depth : 0);
    CostGrid::Node node{};
    node[axis] = grid.position(axis, sideLine(end.box, side));
    for (int line = grid.position(1 - axis, open.low); line < grid.position(1 - axis, open.high + 1); ++line) {
        node[1 - axis] = line;
        ports.push_back({node, runsInside(end) ? side ^ 1 : side,
                         base + weight * static_cast<float>(std::abs(grid.lines(1 - axis)[line] - preferred))});
    }
}

std::vector<Port> portsOf(const CostGrid& grid, const PathEnd& end) {
    std::vector<Port> ports;
    for (int side = 0; side < headings; ++side)
        addPorts(ports, grid, end, side);
    return ports;
}

// No path from the point costs less.
int leastLengthTo(const PathEnd& end, Point point) {
    if (end.kind == PathEnd::Kind::Around)
        return distanceBetween(point, end.preferred);
    const Box& box = end.box;
    return std::min(
        std::min(std::abs(point.x - box.x), std::abs(point.x - box.right())) + std::abs(point.y - end.preferred.y),
        std::min(std::abs(point.y - box.y), std::abs(point.y - box.bottom())) + std::abs(point.x - end.preferred.x));
}

int leastBendsTo(const PathEnd& end, Point point, int heading) {
    if (runsInside(end))
        return 0;
    const Axis axis = heading / 2;
    const Interval ahead = extent(end.box, axis);
    if (heading % 2 == 0 ? along(point, axis) > ahead.high : along(point, axis) < ahead.low)
        return 2;
    return extent(end.box, 1 - axis).contains(along(point, 1 - axis)) ? 0 : 1;
}

// A* over situations: a node, the heading on arriving there, and how many of the vias are behind.
class Search {
public:
    explicit Search(const PathRequest& request)
        : request_(request), grid_(request), vias_(static_cast<int>(request.vias.size())),
          nodes_(grid_.count(0) * grid_.count(1)), haste_(nodes_ > mostNodesForTheBest ? 2.0F : 1.0F),
          best_(static_cast<std::size_t>(nodes_) * headings * (vias_ + 1), unreached), previous_(best_.size()),
          done_(best_.size()) {}

    Polyline run() {
        std::unordered_map<int, float> arrivals;
        for (const Port& port : portsOf(grid_, request_.to))
            arrivals[encode({port.node, port.heading ^ 1, vias_})] = port.cost;
        for (const Port& port : portsOf(grid_, request_.from))
            step({port.node, port.heading, 0}, port.heading, port.cost, start);

        float cheapest = unreached;
        int last = start;
        while (!open_.empty() && open_.top().first < cheapest) {
            const int code = open_.top().second;
            open_.pop();
            if (done_[code])
                continue;
            done_[code] = true;
            const SearchNode here = decode(code);
            if (const auto arrival =
                    request_.to.box.contains(grid_.point(here.node)) ? arrivals.find(code) : arrivals.end();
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

    struct SearchNode {
        CostGrid::Node node;
        int heading;
        int passed;
    };

    int encode(SearchNode situation) const {
        return (situation.passed * nodes_ + grid_.index(situation.node)) * headings + situation.heading;
    }
    SearchNode decode(int code) const {
        return {grid_.node(code / headings % nodes_), code % headings, code / headings / nodes_};
    }

    // A bend under a label is hidden, and would look like a mistake.
    float turnCost(SearchNode here, int heading) const {
        if (heading == here.heading)
            return 0;
        return request_.viaIsLabel && grid_.point(here.node) == request_.vias.front() ? 1.5F * bendCost : bendCost;
    }

    float remaining(SearchNode situation) const {
        Point point = grid_.point(situation.node);
        float least = situation.passed == vias_
                          ? bendCost * static_cast<float>(leastBendsTo(request_.to, point, situation.heading))
                          : 0;
        for (int via = situation.passed; via < vias_; ++via)
            least += static_cast<float>(distanceBetween(std::exchange(point, request_.vias[via]), request_.vias[via]));
        return haste_ * (least + static_cast<float>(leastLengthTo(request_.to, point)));
    }

    void step(SearchNode from, int heading, float cost, int fromCode) {
        const Axis axis = heading / 2;
        SearchNode to{from.node, heading, from.passed};
        to.node[axis] += heading % 2 == 0 ? 1 : -1;
        if (to.node[axis] < 0 || to.node[axis] >= grid_.count(axis))
            return;
        while (to.passed < vias_ && grid_.point(to.node) == request_.vias[to.passed])
            ++to.passed;
        cost += grid_.stepCost(heading % 2 == 0 ? from.node : to.node, axis);
        const int code = encode(to);
        if (cost >= best_[code] || done_[code])
            return;
        best_[code] = cost;
        previous_[code] = fromCode;
        open_.emplace(cost + remaining(to), code);
    }

    // Keeps only the ends and the bends.
    Polyline traceBack(int code) const {
        SearchNode later = decode(code);
        Polyline points{grid_.point(later.node)};
        for (code = previous_[code]; code != start; code = previous_[code]) {
            const SearchNode here = decode(code);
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
    int vias_;
    int nodes_;
    float haste_;
    std::vector<float> best_;
    std::vector<int> previous_;
    std::vector<bool> done_;
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> open_;
};

} // namespace

Polyline findPath(const PathRequest& request) {
    return Search(request).run();
}

} // namespace stateyard::route
