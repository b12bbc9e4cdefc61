#include "editor/document/wire_paths.h"

#include "editor/base/qt_conversions.h"
#include "editor/base/rounded_path.h"

namespace stateyard::document {
namespace {

constexpr int clearance = 18;

// Drawn as a curve it would run behind both objects, so it goes round below them.
QPainterPath backwardPath(Point from, const Box& source, Point to, const Box& target) {
    const bool areSideBySide = target.right() + 2 * clearance <= source.x;
    const int underSource =
        (source.y > target.bottom() && !areSideBySide ? target.bottom() : source.bottom()) + clearance;
    const int underTarget = target.y > source.bottom() && !areSideBySide ? underSource : target.bottom() + clearance;
    const int between = areSideBySide ? source.x - clearance : from.x;
    Polyline points{from, {from.x + clearance, from.y}, {from.x + clearance, underSource}};
    if (underSource != underTarget)
        points.insert(points.end(), {{between, underSource}, {between, underTarget}});
    points.insert(points.end(), {{to.x - clearance, underTarget}, {to.x - clearance, to.y}, to});
    return roundedPath(points);
}

} // namespace

std::vector<Port> portsOf(const TextLayout& text, const route::Diagram& diagram, StateHandle state) {
    const route::StateFrame* frame = diagram.frames().find(state);
    if (frame == nullptr || frame->isCollapsed)
        return {};
    std::vector<Port> ports = text.headingBlock(state, frame->box.w).ports;
    for (Port& port : ports)
        port.at = port.at + frame->box.corner();
    return ports;
}

QPainterPath wirePath(Point from, Point to) {
    const double reach = std::max((to.x - from.x) / 2.0, 40.0);
    QPainterPath path(toQt(from));
    path.cubicTo(toQt(from) + QPointF(reach, 0), toQt(to) - QPointF(reach, 0), toQt(to));
    return path;
}

WirePaths wirePathsOf(const Machine& machine, const TextLayout& text, const route::Diagram& diagram) {
    const route::StateFrames& frames = diagram.frames();
    const auto endAt = [&](StateHandle object, const std::string& event, bool isOutput) {
        for (const Port& port : portsOf(text, diagram, object)) {
            if (port.event == event && port.isOutput == isOutput)
                return port.at;
        }
        const Box& around = frames[frames.shownAs(object)].box;
        return Point{isOutput ? around.right() : around.x, around.centre().y};
    };
    WirePaths paths;
    for (const TransitionHandle handle :
         machine.usedFiles.empty() ? std::vector<TransitionHandle>() : machine.allTransitions()) {
        const Transition& wire = machine[handle];
        const auto objects = text.objectsOf(wire);
        if (!objects)
            continue;
        const auto [from, to] = *objects;
        if (frames.find(from) == nullptr && frames.shownAs(from) == frames.shownAs(to))
            continue;
        const Point start = endAt(from, wire.wireFrom(), true);
        const Point end = endAt(to, *wire.wireTo, false);
        paths[handle] = end.x > start.x ? wirePath(start, end)
                                        : backwardPath(start, frames[frames.shownAs(from)].box, end,
                                                       frames[frames.shownAs(to)].box);
    }
    return paths;
}

} // namespace stateyard::document
