#include "editor/document/used_diagram.h"

#include "core/layout/layout.h"

namespace stateyard::document {
namespace {

constexpr double usualScale = 0.8;
constexpr double longestSide = 1200;

// Only one level is shown, and the machine's own note would repeat in each use.
Machine prepared(Machine machine) {
    for (const StateHandle state : machine.subtree())
        machine.states[state].expanded = false;
    machine.states[rootState].note.clear();
    layout::placeMissingStates(machine, TextLayout(machine));
    return machine;
}

// Without the machine's card, unless that has something to say.
Box boundsOf(const UsedDiagram& used) {
    const State& root = used.machine[rootState];
    if (root.hasCode() || !root.transitions.empty() || root.children.empty())
        return used.diagram.bounds().grownBy(16);
    std::optional<Box> all;
    for (const StateHandle state : root.children)
        extend(all, used.diagram.frames()[state].reach());
    for (const Annotation& annotation : root.annotations)
        extend(all, annotation.box);
    for (const TransitionHandle transition : used.machine.allTransitions()) {
        if (const route::Route* route = used.diagram.route(transition))
            extend(all, route->bounds);
    }
    return all->grownBy(16);
}

} // namespace

UsedDiagram::UsedDiagram(const Machine& used) : machine(prepared(used)), bounds(boundsOf(*this)) {}

Size UsedDiagram::size() const {
    const double scale = std::min(usualScale, longestSide / std::max(bounds.w, bounds.h));
    return {static_cast<int>(bounds.w * scale) + 1, static_cast<int>(bounds.h * scale) + 1};
}

QTransform UsedDiagram::placedIn(const Box& room) const {
    const double scale = std::min(static_cast<double>(room.w) / bounds.w, static_cast<double>(room.h) / bounds.h);
    return QTransform::fromTranslate(room.x, room.y).scale(scale, scale).translate(-bounds.x, -bounds.y);
}

} // namespace stateyard::document
