#include "core/layout/grid_search.h"

#include "core/model/polyline.h"

#include <cmath>
#include <random>

namespace stateyard::layout {
namespace {

// In cells of length.
constexpr float cornerCost = 0.7F;
constexpr float leapCost = 1.1F; // in line, but probably with a state between
constexpr float backwardCost = 0.3F;
constexpr float stackedLabelsCost = 0.3F;
constexpr float crossingCost = 1.3F;
constexpr float startPull = 0.6F;
constexpr float orderPull = 0.03F;
// Counting crossings is quadratic.
constexpr std::size_t mostLinksForCrossings = 60;
constexpr std::size_t hubLinks = 32;
constexpr int empty = -1;

int turn(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool cross(Point a, Point b, Point c, Point d) {
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

class GridSearch {
public:
    GridSearch(int count, const std::vector<Link>& links, int start, Size grid)
        : links_(links), start_(start), grid_(grid), cells_(count), linksOf_(count),
          occupants_(static_cast<std::size_t>(grid.w) * grid.h, empty) {
        for (int state = 0; state < count; ++state)
            occupant(cells_[state] = cellInOrder(state)) = state;
        for (const Link& link : links) {
            linksOf_[link.from].push_back(&link);
            linksOf_[link.to].push_back(&link);
        }
    }

    // Threshold accepting: a move that makes things worse is taken if by less than a bound that falls to nothing.
    GridSolution run(int rounds) {
        const float firstBound = 1.5F + static_cast<float>(grid_.w + grid_.h) / 8;
        for (int round = 0; round < rounds && !links_.empty(); ++round) {
            const float left = std::max(0.0F, 1 - 1.1F * static_cast<float>(round) / static_cast<float>(rounds));
            for (int state = 0; state < std::ssize(cells_); ++state)
                tryMove(state, firstBound * left * left);
        }
        // No run of small moves can turn the whole picture over.
        for (const Axis axis : {0, 1}) {
            const float before = wholeCost();
            mirror(axis);
            if (wholeCost() >= before)
                mirror(axis);
        }
        double total = 0;
        for (const Link& link : links_)
            total += lengthCost(link) + crossingsCost(link) / 2;
        return {cells_, links_.empty() ? 1 : total / static_cast<double>(links_.size())};
    }

private:
    Point cellInOrder(int state) const { return {state % grid_.w, state / grid_.w}; }
    int& occupant(Point cell) { return occupants_[cell.y * grid_.w + cell.x]; }
    // The standard's distributions differ between libraries, and a layout should not.
    int below(int bound) { return static_cast<int>(random_() / 7 % static_cast<unsigned>(bound)); }

    float lengthCost(const Link& link) const {
        const Point step = cells_[link.to] - cells_[link.from];
        const int length = std::abs(step.x) + std::abs(step.y);
        auto cost = static_cast<float>(length);
        if (step.x != 0 && step.y != 0)
            cost += cornerCost;
        else if (length > 1)
            cost += leapCost;
        if (step.x == 0 && link.count > 1 && link.widestLabel.w > 80)
            cost += stackedLabelsCost;
        if (link.leadsOn && (step.x < 0 || step.y < 0))
            cost += backwardCost;
        return link.count > 1 ? 1.5F * cost : cost;
    }

    float crossingsCost(const Link& link) const {
        if (links_.size() > mostLinksForCrossings)
            return 0;
        const Point from = cells_[link.from];
        const Point to = cells_[link.to];
        int crossings = 0;
        for (const Link& other : links_)
            crossings += cross(from, to, cells_[other.from], cells_[other.to]) ? 1 : 0;
        return crossingCost * static_cast<float>(crossings);
    }

    float costAround(int state) const {
        if (state == empty)
            return 0;
        const Point cell = cells_[state];
        const Point astray = cell - cellInOrder(state);
        float cost = orderPull * static_cast<float>(std::abs(astray.x) + std::abs(astray.y));
        if (state == start_)
            cost += startPull * static_cast<float>(cell.x + cell.y);
        for (const Link* link : linksOf_[state])
            cost += lengthCost(*link) + crossingsCost(*link);
        return cost;
    }

    float wholeCost() const {
        float cost = 0;
        for (int state = 0; state < std::ssize(cells_); ++state)
            cost += costAround(state);
        return cost;
    }

    // Only for when the search is over: it leaves `occupants_` behind.
    void mirror(Axis axis) {
        const auto [low, high] = std::ranges::minmax(cells_, {}, [axis](Point cell) { return along(cell, axis); });
        for (Point& cell : cells_)
            along(cell, axis) = along(low, axis) + along(high, axis) - along(cell, axis);
    }

    void swapCells(Point a, Point b) {
        std::swap(occupant(a), occupant(b));
        for (const Point cell : {a, b}) {
            if (occupant(cell) != empty)
                cells_[occupant(cell)] = cell;
        }
    }

    // Mostly to a cell near a state that it is linked with.
    Point someCellFor(int state) {
        const std::vector<const Link*>& links = linksOf_[state];
        if (links.empty() || below(8) == 0)
            return {below(grid_.w), below(grid_.h)};
        const Link& link = *links[below(static_cast<int>(links.size()))];
        const Point near = cells_[below(3) == 0 ? state : link.from + link.to - state];
        return Box{0, 0, grid_.w - 1, grid_.h - 1}.nearestTo(near + Point{below(3) - 1, below(3) - 1});
    }

    void tryMove(int state, float bound) {
        const Point from = cells_[state];
        const Point to = someCellFor(state);
        const int other = occupant(to);
        // Each of a hub's neighbours would try to take its cell, and each try would weigh all of its links.
        if (other == state || (other != empty && linksOf_[other].size() > hubLinks * (linksOf_[state].size() + 1)))
            return;
        const float before = costAround(state) + costAround(other);
        swapCells(from, to);
        if (costAround(state) + costAround(other) - before > bound)
            swapCells(from, to);
    }

    const std::vector<Link>& links_;
    int start_;
    Size grid_;
    std::vector<Point> cells_;
    std::vector<std::vector<const Link*>> linksOf_;
    std::vector<int> occupants_;
    std::minstd_rand random_;
};

} // namespace

GridSolution searchGrid(int count, const std::vector<Link>& links, int start, Size grid, int rounds) {
    return GridSearch(count, links, start, grid).run(rounds);
}

} // namespace stateyard::layout
