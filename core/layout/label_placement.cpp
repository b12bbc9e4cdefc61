#include "core/layout/label_placement.h"

#include <cstdlib>
#include <limits>

namespace stateyard {
namespace {

constexpr int loopHalfWidth = 16;
constexpr int loopReach = 22;
// Keeps the arrowhead and the root of a path in view.
constexpr int endMargin = 12;

double sharedArea(const Box& a, const Box& b) {
    return static_cast<double>(std::max(0, std::min(a.right(), b.right()) - std::max(a.x, b.x))) *
           std::max(0, std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y));
}

double clutterUnder(const Box& label, const PathRequest& around) {
    double clutter = 0;
    const auto add = [&clutter](double area, double weight) { clutter += area > 0 ? weight * (100 + area) : 0; };
    for (const Box& solid : around.solids)
        add(sharedArea(label.grownBy(3), solid), 4);
    for (const Box& text : around.texts)
        add(sharedArea(label.grownBy(2), text), 6);
    for (const Segment& border : around.borders)
        add(sharedArea(label, border.bounds().grownBy(3)), 1);
    for (const Segment& path : around.paths)
        add(sharedArea(label, path.bounds().grownBy(2)), 2);
    return clutter;
}

int lengthOf(Point from, Point to) {
    return std::abs(to.x - from.x) + std::abs(to.y - from.y);
}

Point towards(Point from, Point to, int distance) {
    return {from.x + std::clamp(to.x - from.x, -distance, distance),
            from.y + std::clamp(to.y - from.y, -distance, distance)};
}

class Cheapest {
public:
    void consider(const Box& box, double cost) {
        if (cost < cost_) {
            cost_ = cost;
            box_ = box;
        }
    }
    const Box& box() const { return box_; }

private:
    double cost_ = std::numeric_limits<double>::max();
    Box box_;
};

} // namespace

Box placeLabel(const Polyline& path, Size label, const PathRequest& around) {
    int total = 0;
    for (std::size_t point = 1; point < path.size(); ++point)
        total += lengthOf(path[point - 1], path[point]);
    Cheapest best;
    int travelled = 0;
    for (std::size_t point = 1; point < path.size(); ++point) {
        const Point from = path[point - 1];
        const Point to = path[point];
        const int length = lengthOf(from, to);
        const Point aside = from.y == to.y ? Point{0, label.h / 2 + 4} : Point{label.w / 2 + 4, 0};
        for (const int eighths : {4, 3, 5, 2, 6, 1, 7}) {
            const int distance = length * eighths / 8;
            const Point centre = towards(from, to, distance);
            // On a long path the label stays near its source, where the reader looks for it.
            const double astray =
                0.2 * std::abs(travelled + distance - std::min(total / 2, 250)) + 6.0 * std::abs(eighths - 4);
            for (const Point spot : {centre, centre - aside, centre + aside}) {
                const Box box = Box::around(spot, label);
                const auto covers = [&](Point other) { return box.grownBy(endMargin).contains(other); };
                const double onPath =
                    spot == centre ? 100.0 * static_cast<double>(std::ranges::count_if(path, covers)) : 150;
                const double onArrow = spot == centre && covers(path.back()) ? 400 : 0;
                best.consider(box, astray + onPath + onArrow + clutterUnder(box, around));
            }
        }
        travelled += length;
    }
    return best.box();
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

Point placeLoopLabel(const Box& state, Size label, const PathRequest& around) {
    Cheapest best;
    double reluctance = 0;
    const auto consider = [&](Point centre) {
        const Polyline loop = loopThrough(state, centre);
        const Box box = Box::around(centre, label);
        const Box legs = Box::between(towards(loop[0], loop[1], 4), loop[2]);
        const double outside = around.area.contains(box) ? 0 : 2000;
        best.consider(box, clutterUnder(box, around) + clutterUnder(legs, around) + outside + reluctance++);
    };
    const Point middle = state.centre();
    const int up = loopReach + label.h / 2;
    const int out = loopReach + label.w / 2;
    for (const int shift : {0, 1, -1}) {
        consider({middle.x + shift * state.w / 3, state.y - up});
        consider({middle.x + shift * state.w / 3, state.bottom() + up});
        consider({state.right() + out, middle.y + shift * state.h / 3});
        consider({state.x - out, middle.y + shift * state.h / 3});
    }
    return best.box().centre();
}

} // namespace stateyard
