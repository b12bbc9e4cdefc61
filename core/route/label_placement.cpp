#include "core/route/label_placement.h"

namespace stateyard::route {
namespace {

constexpr int loopHalfWidth = 16;
constexpr int loopReach = 22;
// Keeps the arrowhead and the root of a path in view.
constexpr int endMargin = 12;
constexpr int spotSpacing = 16;
// On a long path the label stays near its source, where the reader looks for it.
constexpr int farthestIdeal = 250;

// In units of a fifth of the distance from the ideal spot.
constexpr double forbidden = 1e9;
constexpr double overPath = 130;
constexpr double overBend = 60;
constexpr double overEnd = 400;
constexpr double besidePath = 80;

Point towards(Point from, Point to, int distance) {
    return {from.x + std::clamp(to.x - from.x, -distance, distance),
            from.y + std::clamp(to.y - from.y, -distance, distance)};
}

struct Spot {
    Box box;
    double cost;
};

double costOfCovering(const Polyline& path, const Box& label) {
    double cost = 0;
    for (const Point& point : path) {
        if (label.grownBy(endMargin).contains(point))
            cost += &point == &path.front() || &point == &path.back() ? overEnd : overBend;
    }
    return cost;
}

// Cheapest first, before anything else on the canvas is counted.
std::vector<Spot> spotsAlong(const Polyline& path, Size label) {
    int total = 0;
    for (std::size_t end = 1; end < path.size(); ++end)
        total += distanceBetween(path[end - 1], path[end]);
    std::vector<Spot> spots;
    int travelled = 0;
    for (std::size_t end = 1; end < path.size(); ++end) {
        const Point from = path[end - 1];
        const Point to = path[end];
        const int length = distanceBetween(from, to);
        const Point aside = from.y == to.y ? Point{0, label.h / 2 + 4} : Point{label.w / 2 + 4, 0};
        const int stride = std::max(spotSpacing, length / 24);
        for (int distance = length / 2 % stride; distance <= length; distance += stride) {
            const Point centre = towards(from, to, distance);
            const double astray = 0.2 * std::abs(travelled + distance - std::min(total / 2, farthestIdeal)) +
                                  0.25 * std::min(std::abs(distance - length / 2), 100);
            const Box on = Box::around(centre, label);
            spots.push_back({on, astray + costOfCovering(path, on)});
            for (const Box& beside : {on.movedBy(Point{} - aside), on.movedBy(aside)})
                spots.push_back({beside, astray + besidePath + (passesThrough(path, beside) ? overEnd : 0)});
        }
        travelled += length;
    }
    std::ranges::stable_sort(spots, {}, &Spot::cost);
    return spots;
}

} // namespace

bool LabelPlacer::covers(const Box& box, StateHandle state) const {
    const StateFrame& frame = frames_[state];
    if (frame.isInitial && frame.initialMark().overlaps(box))
        return true;
    if (!frame.box.overlaps(box))
        return false;
    const auto isWithin = [&](const RouteInputs::End& end) {
        StateHandle outer = end.state;
        while (outer != frames_.top() && frames_[outer].parent != state)
            outer = frames_[outer].parent;
        return outer != frames_.top();
    };
    return !frame.box.contains(box) || frame.heading.overlaps(box) || frame.foldButton().overlaps(box) ||
           std::ranges::none_of(needs_.ends, isWithin);
}

bool LabelPlacer::coversState(const Box& box) const {
    return std::ranges::any_of(drawn_.near(box), [&](const BoxIndex::Entry& entry) {
        return entry.kind == BoxIndex::Kind::State && covers(box, entry.state());
    });
}

double LabelPlacer::clutterUnder(const Box& box) const {
    const Box padded = box.grownBy(2);
    double clutter = 0;
    for (const BoxIndex::Entry& entry : drawn_.near(padded)) {
        if (entry.kind == BoxIndex::Kind::Segment)
            clutter += overPath;
        else if (entry.kind == BoxIndex::Kind::Label ? entry.box.overlaps(padded) : covers(padded, entry.state()))
            return forbidden;
    }
    return clutter;
}

bool LabelPlacer::isClear(const Box& box) const {
    return clutterUnder(box) < forbidden;
}

// In ever larger rings, which end beyond the diagram, where all is clear.
Box LabelPlacer::nearestClearSpot(Point wanted) const {
    constexpr int spotsToASide = 8;
    for (int radius = spotSpacing;; radius += std::max(spotSpacing, radius / 6)) {
        for (int step = 0; step <= spotsToASide; ++step) {
            const int shift = (step % 2 == 0 ? step : -step - 1) * radius / spotsToASide;
            for (const Point offset :
                 {Point{shift, -radius}, Point{shift, radius}, Point{radius, shift}, Point{-radius, shift}}) {
                if (const Box box = Box::around(wanted + offset, needs_.labelSize); isClear(box))
                    return box;
            }
        }
    }
}

Box LabelPlacer::placeOn(const Polyline& path) const {
    const std::vector<Spot> spots = spotsAlong(path, needs_.labelSize);
    Spot best{{}, forbidden};
    for (auto spot = spots.begin(); spot != spots.end() && spot->cost < best.cost; ++spot) {
        if (const double cost = spot->cost + clutterUnder(spot->box); cost < best.cost)
            best = {spot->box, cost};
    }
    return best.cost < forbidden ? best.box : nearestClearSpot(spots.front().box.centre());
}

Point LabelPlacer::placeLoop() const {
    const Box& state = needs_.ends[0].box;
    const Size label = needs_.labelSize;
    Point best{state.centre().x, state.y};
    double least = 3 * forbidden;
    double reluctance = 0;
    const auto consider = [&](Point centre) {
        const Polyline loop = loopThrough(state, centre);
        const Box legs = Box::between(towards(loop[0], loop[1], 4), loop[2]);
        const double cost = clutterUnder(Box::around(centre, label)) + clutterUnder(legs) +
                            (coversState(legs) ? 2 * forbidden : 0) + ++reluctance;
        if (cost < least)
            std::tie(least, best) = std::pair(cost, centre);
    };
    const Point middle = state.centre();
    for (const int reach : {loopReach, loopReach + label.h + 6}) {
        for (const int shift : {0, 1, -1}) {
            consider({middle.x + shift * state.w / 3, state.y - reach - label.h / 2});
            consider({middle.x + shift * state.w / 3, state.bottom() + reach + label.h / 2});
            consider({state.right() + reach + label.w / 2, middle.y + shift * state.h / 3});
            consider({state.x - reach - label.w / 2, middle.y + shift * state.h / 3});
        }
    }
    return best;
}

Polyline loopThrough(const Box& state, Point& label) {
    const auto within = [](int value, int low, int length) {
        const int margin = std::min(loopHalfWidth + 10, length / 2);
        return std::clamp(value, low + margin, low + length - margin);
    };
    const int beyondX = std::max(state.x - label.x, label.x - state.right());
    const int beyondY = std::max(state.y - label.y, label.y - state.bottom());
    if (beyondY >= beyondX) {
        const bool above = label.y < state.centre().y;
        const int side = above ? state.y : state.bottom();
        label = {within(label.x, state.x, state.w),
                 above ? std::min(label.y, side - loopReach) : std::max(label.y, side + loopReach)};
        return {{label.x - loopHalfWidth, side},
                {label.x - loopHalfWidth, label.y},
                {label.x + loopHalfWidth, label.y},
                {label.x + loopHalfWidth, side}};
    }
    const bool left = label.x < state.centre().x;
    const int side = left ? state.x : state.right();
    label = {left ? std::min(label.x, side - loopReach) : std::max(label.x, side + loopReach),
             within(label.y, state.y, state.h)};
    const int half = loopHalfWidth / 2;
    return {{side, label.y - half}, {label.x, label.y - half}, {label.x, label.y + half}, {side, label.y + half}};
}

} // namespace stateyard::route
