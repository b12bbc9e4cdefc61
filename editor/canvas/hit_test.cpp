#include "editor/canvas/hit_test.h"

#include "editor/base/qt_conversions.h"

namespace stateyard::canvas {
namespace {

using document::Document;

bool isNear(Point a, Point b, int reach) {
    return Box::at(a, {}).grownBy(reach).contains(b);
}

std::optional<Hit> hitHandle(const Document& document, Point point, int reach) {
    if (const auto box = resizableBox(document)) {
        const Point corner{point.x < box->centre().x ? box->x : box->right(),
                           point.y < box->centre().y ? box->y : box->bottom()};
        if (isNear(corner, point, reach + 1))
            return Hit{.zone = Hit::Zone::Corner,
                       .state = scopeOf(document.machine(), document.selection().front()),
                       .nearest = corner,
                       .annotation = document.onlySelected<AnnotationRef>()};
    }
    const auto transition = document.onlySelected<TransitionHandle>();
    const route::Route* route = transition ? document.diagram().route(*transition) : nullptr;
    if (route == nullptr)
        return std::nullopt;
    for (const auto& [zone, handles] :
         {std::pair(Hit::Zone::Bend, route->needs.bends), std::pair(Hit::Zone::End, endsOf(*route))}) {
        for (std::size_t position = 0; position < handles.size(); ++position) {
            if (isNear(handles[position], point, reach + 1))
                return Hit{zone, route->needs.source(), transition, handles[position], position};
        }
    }
    return std::nullopt;
}

// The nearest arrow, unless the point is on a label.
std::optional<Hit> hitTransition(const Document& document, Point point, int reach) {
    std::optional<Hit> found;
    int nearest = reach + 1;
    for (const TransitionHandle handle : document.diagram().routesNear(Box::at(point, {}).grownBy(reach))) {
        const route::Route& route = *document.diagram().route(handle);
        if (route.label.contains(point)) {
            found = {Hit::Zone::Label, route.needs.source(), handle};
            nearest = 0;
        }
        for (const Polyline& path : route.paths) {
            if (const int distance = distanceBetween(nearestOn(path, point).point, point); distance < nearest) {
                found = {Hit::Zone::Arrow, route.needs.source(), handle};
                nearest = distance;
            }
        }
    }
    return found;
}

std::optional<Hit> hitPort(const Document& document, StateHandle state, Point point, int reach) {
    const std::vector<document::Port> ports = document::portsOf(document.textLayout(), document.diagram(), state);
    for (std::size_t position = 0; position < ports.size(); ++position) {
        if (isNear(ports[position].at, point, std::clamp(reach, 8, 10)))
            return Hit{Hit::Zone::Port, state, std::nullopt, ports[position].at, position};
    }
    return std::nullopt;
}

std::optional<Hit> hitWire(const Document& document, Point point, int reach) {
    QPainterPathStroker stroker;
    stroker.setWidth(2.0 * reach);
    for (const auto& [wire, path] : document.wires()) {
        if (path.controlPointRect().adjusted(0, -reach, 0, reach).contains(toQt(point)) &&
            stroker.createStroke(path).contains(toQt(point)))
            return Hit{Hit::Zone::Wire, document.diagram().frames().shownAs(document.machine()[wire].source), wire};
    }
    return std::nullopt;
}

std::optional<Hit> hitAnnotation(const Document& document, AnnotationKind kind, StateHandle holder, Point point,
                                 int reach) {
    for (std::size_t position = document.machine()[holder].annotations.size(); position-- > 0;) {
        const AnnotationRef one{holder, position};
        const auto box = one.in(document.machine()).kind == kind ? document.boxOf(one) : std::nullopt;
        if (box && box->grownBy(reach).contains(point) &&
            (kind == AnnotationKind::Note || point.y <= box->y + edit::frameTitleHeight ||
             !box->grownBy(-reach).contains(point)))
            return Hit{.zone = Hit::Zone::Annotation, .state = holder, .annotation = one};
    }
    return std::nullopt;
}

// Notes lie over all that their holder has inside.
std::optional<Hit> hitNote(const Document& document, Point point) {
    for (StateHandle holder = stateAt(document, point);; holder = document.machine()[holder].parent) {
        if (const auto note = hitAnnotation(document, AnnotationKind::Note, holder, point, 0);
            note || holder == document.top())
            return note;
    }
}

Point nearestOnBorder(const Box& box, Point point) {
    const Point within = box.nearestTo(point);
    const Point side{within.x < box.centre().x ? box.x : box.right(), within.y < box.centre().y ? box.y : box.bottom()};
    return std::abs(side.x - within.x) < std::abs(side.y - within.y) ? Point{side.x, within.y}
                                                                     : Point{within.x, side.y};
}

Hit hitWithin(const Document& document, StateHandle handle, Point point) {
    const route::StateFrame& frame = document.diagram().frames()[handle];
    const State& state = document.machine()[handle];
    if (handle != document.top() && (!state.children.empty() || state.use) && frame.foldButton().contains(point))
        return {Hit::Zone::FoldButton, handle};
    if (frame.isCollapsed)
        return {Hit::Zone::Heading, handle};
    for (const auto& [transition, row] : document.textLayout().headingBlock(handle, frame.box.w).rows) {
        if (row.movedBy(frame.box.corner()).contains(point))
            return {Hit::Zone::Row, handle, transition};
    }
    // A leaf that has been made tall is waiting for children.
    const bool hasOpenSpace = state.canHoldStates() && (frame.showsChildren || frame.box.h >= frame.heading.h + 90);
    if (!hasOpenSpace || point.y <= frame.heading.bottom())
        return {Hit::Zone::Heading, handle};
    return {handle == document.top() ? Hit::Zone::Canvas : Hit::Zone::Inside, handle};
}

} // namespace

std::optional<Box> resizableBox(const Document& document) {
    if (const auto annotation = document.onlySelected<AnnotationRef>())
        return document.boxOf(*annotation);
    const auto state = document.onlySelected<StateHandle>();
    const route::StateFrame* frame = state && *state != rootState ? document.diagram().frames().find(*state) : nullptr;
    return frame != nullptr && !frame->isCollapsed ? std::optional(frame->box) : std::nullopt;
}

std::vector<Point> endsOf(const route::Route& route) {
    std::vector<Point> ends{route.paths.front().front()};
    for (const Polyline& path : route.paths)
        ends.push_back(path.back());
    return ends;
}

StateHandle stateAt(const Document& document, Point point, const std::vector<StateHandle>& ignored, int reach) {
    const route::StateFrames& frames = document.diagram().frames();
    StateHandle found = document.top();
    while (!frames[found].isCollapsed) {
        const std::vector<StateHandle>& children = document.machine()[found].children;
        const auto child = std::find_if(children.rbegin(), children.rend(), [&](StateHandle state) {
            return frames[state].box.grownBy(reach).contains(point) &&
                   std::ranges::find(ignored, state) == ignored.end();
        });
        if (child == children.rend())
            break;
        found = *child;
    }
    return found;
}

Hit hitTest(const Document& document, Point point, int reach) {
    if (const auto handle = hitHandle(document, point, reach))
        return *handle;
    if (const auto note = hitNote(document, point))
        return *note;
    const auto transition = hitTransition(document, point, reach);
    if (transition && transition->zone == Hit::Zone::Label)
        return *transition;
    if (const auto port = hitPort(document, stateAt(document, point, {}, std::max(reach, 8)), point, reach))
        return *port;
    const StateHandle state = stateAt(document, point, {}, reach);
    const Box& box = document.diagram().frames()[state].box;
    const bool onState = box.grownBy(reach).contains(point);
    // However far the view is zoomed out, the middle of a state still moves it.
    if (onState && !box.grownBy(-std::min({reach, box.w / 4, box.h / 4})).contains(point))
        return {Hit::Zone::Border, state, std::nullopt, nearestOnBorder(box, point)};
    if (transition && (!onState || document.diagram().frames()[state].showsChildren))
        return *transition;
    if (const auto wire =
            onState && document.machine()[state].isObject() ? std::nullopt : hitWire(document, point, reach))
        return *wire;
    if (const auto frame = hitAnnotation(document, AnnotationKind::Frame, state, point, reach))
        return *frame;
    return onState ? hitWithin(document, state, point) : Hit{Hit::Zone::Canvas, document.top()};
}

} // namespace stateyard::canvas
