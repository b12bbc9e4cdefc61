#include "core/route/cost_grid.h"

namespace stateyard::route {
namespace {

constexpr int pathSpacing = 14;
// Beyond this many lines on an axis, the optional ones are left out to keep the search quick.
constexpr std::size_t comfortableLines = 32;
constexpr std::size_t mostLines = 120;

// In units of length.
constexpr float throughSolid = 200;
constexpr float throughText = 12;
constexpr float besideSolid = 3;
constexpr float nearSolid = 0.15F;
constexpr float alongBorder = 3;
constexpr float alongPath = 3;
constexpr float acrossBorder = 20;
constexpr float acrossPath = 90;

CostGrid::Node nodeAt(Axis axis, int step, int line) {
    return axis == 0 ? CostGrid::Node{step, line} : CostGrid::Node{line, step};
}

} // namespace

CostGrid::CostGrid(const PathRequest& request) {
    chooseLines(request, 0);
    chooseLines(request, 1);
    const int boxClearance = request.clearance;
    for (const Axis axis : {0, 1}) {
        costs_[axis].resize(lines_[0].size() * lines_[1].size());
        const Interval everywhere{lines_[1 - axis].front() - 1, lines_[1 - axis].back() + 1};
        chargeLength(axis, {lines_[axis].front(), lines_[axis].back()}, everywhere, 1);
        for (const Box& solid : request.solids) {
            const Interval run = extent(solid, axis);
            const Interval across = extent(solid, 1 - axis);
            chargeLength(axis, run, across.grownBy(1), throughSolid);
            chargeLength(axis, run, across.grownBy(boxClearance), besideSolid);
            chargeLength(axis, run.grownBy(2 * boxClearance), across.grownBy(boxClearance + 1), nearSolid);
        }
        for (const Box& text : request.texts)
            chargeLength(axis, extent(text, axis), extent(text, 1 - axis).grownBy(2), throughText);
    }
    for (const Box& border : request.borders)
        chargeSegment(border, pathSpacing, alongBorder, acrossBorder);
    for (const Box& path : request.paths)
        chargeSegment(path, pathSpacing - 2, alongPath, acrossPath);
}

void CostGrid::chooseLines(const PathRequest& request, Axis axis) {
    std::vector<int>& lines = lines_[axis];
    const Interval area = extent(request.area, axis);
    const Interval from = extent(request.from.box, axis);
    const Interval to = extent(request.to.box, axis);
    lines = {area.low, area.high, from.low, from.high, to.low, to.high, along(request.from.preferred, axis),
             along(request.to.preferred, axis),
             // The middle of the gap between the ends, or of their overlap.
             (std::max(from.low, to.low) + std::min(from.high, to.high)) / 2};
    for (const Point via : request.vias)
        lines.push_back(along(via, axis));
    const auto offer = [&](Interval taken, int margin, std::size_t limit) {
        for (const int line : {taken.low - margin, taken.high + margin}) {
            if (lines.size() < limit && area.low < line && line < area.high &&
                std::ranges::find(lines, line) == lines.end())
                lines.push_back(line);
        }
    };
    for (const Box& border : request.borders) {
        if (extent(border, axis).length() == 0)
            offer(extent(border, axis), request.clearance, mostLines);
    }
    for (const Box& solid : request.solids)
        offer(extent(solid, axis), request.clearance, mostLines);
    // Second and third places on the sides of the ends, for when the middle is taken.
    for (const Interval side : {from, to}) {
        const int middle = (side.low + side.high) / 2;
        offer({middle, middle}, std::clamp(side.length() / 4, pathSpacing, 40), mostLines);
    }
    for (const Box& path : request.paths) {
        if (extent(path, axis).length() == 0)
            offer(extent(path, axis), pathSpacing, comfortableLines);
    }
    for (const Box& text : request.texts)
        offer(extent(text, axis), pathSpacing, comfortableLines);
    // Beyond the area lie solids that the request does not list.
    std::erase_if(lines, [area](int line) { return !area.contains(line); });
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
}

int CostGrid::position(Axis axis, int coordinate) const {
    return static_cast<int>(std::ranges::lower_bound(lines_[axis], coordinate) - lines_[axis].begin());
}

// Charges for running along the axis within `run`, on the lines strictly inside `across`.
void CostGrid::chargeLength(Axis axis, Interval run, Interval across, float perUnit) {
    const std::vector<int>& stops = lines_[axis];
    const int firstLine = position(1 - axis, across.low + 1);
    const int endLine = position(1 - axis, across.high);
    for (int step = std::max(position(axis, run.low) - 1, 0); step + 1 < count(axis) && stops[step] < run.high;
         ++step) {
        const int length = std::max(0, std::min(stops[step + 1], run.high) - std::max(stops[step], run.low));
        for (int line = firstLine; line < endLine; ++line)
            costs_[axis][index(nodeAt(axis, step, line))] += perUnit * static_cast<float>(length);
    }
}

void CostGrid::chargeCrossing(Axis axis, int at, Interval across, float cost) {
    const int step = position(axis, at) - 1;
    if (step < 0 || step + 1 >= count(axis))
        return;
    for (int line = position(1 - axis, across.low); line < position(1 - axis, across.high + 1); ++line)
        costs_[axis][index(nodeAt(axis, step, line))] += cost;
}

void CostGrid::chargeSegment(const Box& segment, int clearance, float perUnit, float crossing) {
    const Axis axis = segment.h == 0 ? 0 : 1;
    const Interval run = extent(segment, axis);
    const Interval across = extent(segment, 1 - axis);
    chargeLength(axis, run.grownBy(clearance / 2), across.grownBy(clearance), perUnit);
    chargeCrossing(1 - axis, across.low, run, crossing);
}

} // namespace stateyard::route
