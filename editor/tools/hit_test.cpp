#include "editor/tools/hit_test.h"

#include <cstdlib>

namespace stateyard {
namespace {

std::optional<Hit> hitCorner(const Document& document, Point point, int reach) {
    const std::vector<StateHandle> selected = document.selectedStates();
    if (selected.size() != 1)
        return std::nullopt;
    const Box& box = document.diagram().states.at(selected.front()).box;
    const Point corner{point.x < box.centre().x ? box.x : box.right(), point.y < box.centre().y ? box.y : box.bottom()};
    if (!Box::between(corner, corner).grownBy(reach + 1).contains(point))
        return std::nullopt;
    return Hit{Hit::Zone::Corner, selected.front(), std::nullopt, corner};
}

bool isOnArrow(const Route& route, Point point, int reach) {
    return std::ranges::any_of(route.paths, [&](const Polyline& path) {
        return std::ranges::adjacent_find(path, [&](Point a, Point b) {
                   return Box::between(a, b).grownBy(reach).contains(point);
               }) != path.end();
    });
}

template <typename Test>
std::optional<Hit> hitTransition(const Document& document, Test isHit) {
    const auto& routes = document.diagram().routes;
    const auto found =
        std::find_if(routes.rbegin(), routes.rend(), [&](const auto& entry) { return isHit(entry.second); });
    if (found == routes.rend())
        return std::nullopt;
    return Hit{Hit::Zone::Label, document.machine()[found->first].source, found->first};
}

Point nearestOnBorder(const Box& box, Point point) {
    const Point within{std::clamp(point.x, box.x, box.right()), std::clamp(point.y, box.y, box.bottom())};
    const Point side{within.x < box.centre().x ? box.x : box.right(), within.y < box.centre().y ? box.y : box.bottom()};
    return std::abs(side.x - within.x) < std::abs(side.y - within.y) ? Point{side.x, within.y}
                                                                     : Point{within.x, side.y};
}

} // namespace

StateHandle stateAt(const Document& document, Point point, const std::vector<StateHandle>& ignored, int reach) {
    StateHandle found = rootState;
    for (const StateHandle state : document.machine().subtree()) {
        const auto hides = [&](StateHandle other) {
            return other == state || document.machine().isInside(state, other);
        };
        if (document.diagram().states.at(state).box.grownBy(reach).contains(point) &&
            std::ranges::none_of(ignored, hides))
            found = state;
    }
    return found;
}

Hit hitTest(const Document& document, Point point, int reach) {
    if (const auto corner = hitCorner(document, point, reach))
        return *corner;
    if (const auto label = hitTransition(document, [&](const Route& route) { return route.label.contains(point); }))
        return *label;
    const StateHandle state = stateAt(document, point, {}, reach);
    const StateFrame& frame = document.diagram().states.at(state);
    const bool onState = frame.box.grownBy(reach).contains(point);
    // However far the view is zoomed out, the middle of a state still moves it.
    if (onState && !frame.box.grownBy(-std::min({reach, frame.box.w / 4, frame.box.h / 4})).contains(point))
        return {Hit::Zone::Border, state, std::nullopt, nearestOnBorder(frame.box, point)};
    if (const auto arrow = hitTransition(document, [&](const Route& route) { return isOnArrow(route, point, reach); }))
        return *arrow;
    if (!onState)
        return {};
    for (const auto& [transition, row] : document.typesetter().setHeading(state, frame.box.w).rows) {
        if (row.movedBy(frame.box.corner()).contains(point))
            return {Hit::Zone::Row, state, transition};
    }
    const State& under = document.machine()[state];
    // A leaf that has been made tall is waiting for children.
    const bool hasOpenSpace = under.canHoldStates() && (!under.children.empty() || frame.box.h >= frame.heading.h + 90);
    return {hasOpenSpace && point.y > frame.box.y + frame.heading.h ? Hit::Zone::Inside : Hit::Zone::Heading, state};
}

} // namespace stateyard
