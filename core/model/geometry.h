// Points and boxes in whole canvas units, y growing downwards.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace stateyard::inline model {

struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
};

struct Size {
    int w = 0;
    int h = 0;

    bool operator==(const Size&) const = default;
};

inline Size largerOf(Size a, Size b) {
    return {std::max(a.w, b.w), std::max(a.h, b.h)};
}

struct Box {
    int x = 0;
    int y = 0;
    int w = 0;
    int h = 0;

    static Box at(Point corner, Size size) { return {corner.x, corner.y, size.w, size.h}; }
    static Box around(Point centre, Size size) {
        return {centre.x - size.w / 2, centre.y - size.h / 2, size.w, size.h};
    }
    static Box between(Point a, Point b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) - std::min(a.x, b.x),
                std::max(a.y, b.y) - std::min(a.y, b.y)};
    }

    bool operator==(const Box&) const = default;
    int right() const { return x + w; }
    int bottom() const { return y + h; }
    Point corner() const { return {x, y}; }
    Point centre() const { return {x + w / 2, y + h / 2}; }
    Size size() const { return {w, h}; }
    Box movedBy(Point offset) const { return {x + offset.x, y + offset.y, w, h}; }
    Box grownBy(int margin) const { return {x - margin, y - margin, w + 2 * margin, h + 2 * margin}; }

    Point nearestTo(Point point) const { return {std::clamp(point.x, x, right()), std::clamp(point.y, y, bottom())}; }

    Box united(const Box& other) const {
        return between({std::min(x, other.x), std::min(y, other.y)},
                       {std::max(right(), other.right()), std::max(bottom(), other.bottom())});
    }
    // The boxes must overlap or touch.
    Box shared(const Box& other) const {
        return between(nearestTo(other.corner()), nearestTo({other.right(), other.bottom()}));
    }
    bool contains(Point point) const {
        return x <= point.x && point.x <= right() && y <= point.y && point.y <= bottom();
    }
    bool contains(const Box& other) const {
        return contains(other.corner()) && contains(Point{other.right(), other.bottom()});
    }
    // Boxes that only touch do not overlap.
    bool overlaps(const Box& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
};

inline void extend(std::optional<Box>& bounds, const Box& box) {
    bounds = box.united(bounds.value_or(box));
}

} // namespace stateyard::inline model
