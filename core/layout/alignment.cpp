#include "core/layout/alignment.h"

#include "core/edit/state_geometry.h"
#include "core/support/containers.h"

#include <array>
#include <cmath>
#include <numeric>

namespace stateyard::layout {
namespace {

int lineOf(Interval span, Anchor anchor) {
    if (anchor == Anchor::Middle)
        return span.low + span.length() / 2;
    return anchor == Anchor::Start ? span.low : span.high;
}

Point stepAlong(Axis axis, int distance) {
    return axis == 0 ? Point{distance, 0} : Point{0, distance};
}

// Middles first: they make arrows straight.
constexpr std::array anchors{Anchor::Middle, Anchor::Start, Anchor::End};

int snapAlong(Axis axis, const Box& moving, int wanted, const std::vector<Box>& others, int reach) {
    int best = edit::snapped(extent(moving, axis).low + wanted) - extent(moving, axis).low;
    int nearest = reach + 1;
    for (const Anchor anchor : anchors) {
        for (const Box& other : others) {
            const int offset = lineOf(extent(other, axis), anchor) - lineOf(extent(moving, axis), anchor);
            if (std::abs(offset - wanted) < nearest) {
                nearest = std::abs(offset - wanted);
                best = offset;
            }
        }
    }
    return best;
}

} // namespace

std::vector<Point> alignmentMoves(const std::vector<Box>& boxes, Axis axis, Anchor anchor, int grid) {
    std::optional<Box> all;
    for (const Box& box : boxes)
        extend(all, box);
    int line = lineOf(extent(*all, axis), anchor);
    if (anchor == Anchor::Middle)
        line = static_cast<int>(std::lround(static_cast<double>(line) / grid)) * grid;
    return mapTo<Point>(boxes,
                        [&](const Box& box) { return stepAlong(axis, line - lineOf(extent(box, axis), anchor)); });
}

std::vector<Point> distributionMoves(const std::vector<Box>& boxes, Axis axis) {
    const auto span = [&](std::size_t box) { return extent(boxes[box], axis); };
    std::vector<std::size_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t box) { return lineOf(span(box), Anchor::Middle); });
    int spare = span(order.back()).high - span(order.front()).low;
    for (const std::size_t box : order)
        spare -= span(box).length();
    std::vector<Point> moves(boxes.size());
    int end = span(order.front()).high;
    for (std::size_t position = 1; position + 1 < order.size(); ++position) {
        const int start = end + spare / static_cast<int>(order.size() - 1);
        moves[order[position]] = stepAlong(axis, start - span(order[position]).low);
        end = start + span(order[position]).length();
    }
    return moves;
}

Snap snapMove(const Box& moving, Point wanted, const std::vector<Box>& others, int reach) {
    Snap snap{{snapAlong(0, moving, wanted.x, others, reach), snapAlong(1, moving, wanted.y, others, reach)}, {}};
    const Box moved = moving.movedBy(snap.offset);
    for (const Axis axis : {0, 1}) {
        for (const Anchor anchor : anchors) {
            const int line = lineOf(extent(moved, axis), anchor);
            Box all = moved;
            for (const Box& other : others)
                all = lineOf(extent(other, axis), anchor) == line ? all.united(other) : all;
            if (all == moved)
                continue;
            snap.guides.push_back(axis == 0 ? Box{line, all.y, 0, all.h} : Box{all.x, line, all.w, 0});
            break;
        }
    }
    return snap;
}

} // namespace stateyard::layout
