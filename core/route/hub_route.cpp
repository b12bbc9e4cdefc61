#include "core/route/hub_route.h"

#include <cmath>

namespace stateyard::route {
namespace {

constexpr int trunkGap = 20;
constexpr int stubLength = 22;
constexpr int labelGap = 6;

Size cellOf(Size label) {
    return {label.w + labelGap, label.h + labelGap};
}

// The labels of a bundle make a block below the state, about as wide as it is tall. Above it may be the machine's card.
int columnsOf(int count, Size cell) {
    return std::max(1, static_cast<int>(std::sqrt(static_cast<double>(count) * cell.h / cell.w)));
}

} // namespace

int heightOfHubLabels(int count, Size widest) {
    const Size cell = cellOf(widest);
    const int columns = columnsOf(count, cell);
    return (count + columns - 1) / columns * cell.h + 2 * stubLength;
}

Route hubRoute(const RouteInputs& needs, const RoutePlan& plan) {
    const Box& hub = needs.ends[plan.hub == Hub::Source ? 0 : 1].box;
    const Box& other = needs.ends[plan.hub == Hub::Source ? 1 : 0].box;
    const Point middle = other.centre();
    const int side = middle.x < hub.centre().x ? -1 : 1;
    const Point start{side < 0 ? hub.x : hub.right(), hub.centre().y};
    int trunk = start.x + side * trunkGap;
    Point label{middle.x, other.y - stubLength - needs.labelSize.h / 2};
    Polyline last{label, {middle.x, other.y}};
    if (const BundlePlace& bundle = plan.bundle; bundle.count > mostLabelsAbove) {
        const Size cell = cellOf(bundle.widestLabel);
        const int columns = columnsOf(bundle.count, cell);
        const int reach = std::max(columns * cell.w, other.w) / 2 + labelGap;
        const int joinY = other.bottom() + stubLength;
        label = {middle.x + (2 * (bundle.position % columns) - columns + 1) * cell.w / 2,
                 joinY + labelGap + cell.h / 2 + bundle.position / columns * cell.h};
        if (hub == other)
            trunk = middle.x + reach + trunkGap;
        const int farX = middle.x + (trunk < middle.x ? reach : -reach);
        last = {{farX, label.y}, {farX, joinY}, {middle.x, joinY}, {middle.x, other.bottom()}};
    } else if (bundle.count > 1) {
        const int rowHeight = cellOf(bundle.widestLabel).h;
        last.front().y = label.y -= bundle.position * rowHeight;
    }
    Polyline path{start, {trunk, start.y}, {trunk, label.y}};
    path.insert(path.end(), last.begin(), last.end());
    path.erase(std::unique(path.begin(), path.end()), path.end());
    if (plan.hub == Hub::Target)
        std::ranges::reverse(path);
    return {needs, {std::move(path)}, Box::around(label, needs.labelSize)};
}

} // namespace stateyard::route
