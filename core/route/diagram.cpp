#include "core/route/diagram.h"

#include "core/edit/annotations.h"
#include "core/edit/state_geometry.h"
#include "core/route/changed_areas.h"
#include "core/route/hub_route.h"

#include <utility>

namespace stateyard::route {
namespace {

bool missesAPin(const Route& route) {
    const RouteInputs& needs = route.needs;
    return (needs.label && route.label.centre() != needs.label) ||
           std::ranges::any_of(needs.bends, [&](Point bend) { return nearestOn(route.paths[0], bend).point != bend; });
}

} // namespace

Diagram::Diagram(const Machine& machine, const Metrics& metrics, StateHandle top, const Progress& proceed)
    : machine_(machine), metrics_(metrics), frames_(machine, metrics, top) {
    index(frames_.frameAll());
    std::map<TransitionHandle, RouteInputs> all;
    for (const TransitionHandle handle : machine.allTransitions()) {
        if (auto needs = inputsOf(handle))
            all.emplace(handle, std::move(*needs));
        for (const StateHandle target : resolvedStates(machine[handle].targets))
            arriving_[target].insert(handle);
    }
    SavedRoutes replaced;
    renumber({});
    settle(all, nullptr, replaced, proceed);
}

const Route* Diagram::route(TransitionHandle transition) const {
    const std::size_t position = indexOf(transition);
    return position < routes_.size() && routes_[position] ? &*routes_[position] : nullptr;
}

std::vector<TransitionHandle> Diagram::routesNear(const Box& area) const {
    std::vector<TransitionHandle> near;
    const Box touching = area.grownBy(1);
    for (std::uint32_t position = 0; position < routes_.size(); ++position) {
        if (bounds_[position].overlaps(touching) && routes_[position])
            near.push_back(TransitionHandle{position});
    }
    return near;
}

Box Diagram::bounds() const {
    Box all = frames_[top()].box;
    for (const StateHandle state : machine_[top()].children)
        all = all.united(frames_[state].reach());
    for (std::size_t position = 0; position < machine_[top()].annotations.size(); ++position)
        all = all.united(edit::canvasBox(machine_, AnnotationRef{top(), position}));
    for (const std::optional<Route>& route : routes_)
        all = route ? all.united(route->bounds) : all;
    return all;
}

std::optional<RouteInputs> Diagram::inputsOf(TransitionHandle handle) const {
    if (!machine_.transitions.has(handle))
        return std::nullopt;
    const Transition& transition = machine_[handle];
    const StateHandle source = frames_.shownAs(transition.source);
    const auto endFor = [this](StateHandle state) {
        const StateHandle shown = frames_.shownAs(state);
        return RouteInputs::End{shown, frames_[shown].box, shown == top() && state != top()};
    };
    RouteInputs needs{{endFor(transition.source)}};
    bool allOnShow = source == transition.source;
    for (const StateHandle target : resolvedStates(transition.targets)) {
        const StateHandle shown = frames_.shownAs(target);
        allOnShow = allOnShow && shown == target;
        const bool isKnown = std::ranges::find(needs.ends, shown, &RouteInputs::End::state) != needs.ends.end();
        if (allOnShow || !isKnown)
            needs.ends.push_back(endFor(target));
    }
    if (needs.ends.size() == 1)
        return std::nullopt;
    needs.labelSize = metrics_.label(handle);
    if (allOnShow && transition.isPinned()) {
        const Point origin = edit::originOf(machine_, machine_[source].parent);
        needs.label = transition.label ? std::optional(*transition.label + origin) : std::nullopt;
        for (const Point bend : transition.bends)
            needs.bends.push_back(bend + origin);
    }
    return needs;
}

Hub Diagram::hubOf(const RouteInputs& needs) const {
    if (needs.isPinned() || needs.ends.size() > 2 || !machine_.states.has(needs.source()))
        return Hub::None;
    if (machine_[needs.source()].transitions.size() > mostArrowsOfOrdinaryState)
        return Hub::Source;
    return arriving_[needs.target()].size() > mostArrowsOfOrdinaryState ? Hub::Target : Hub::None;
}

// The loops of an ordinary state each find a place of their own.
const std::vector<TransitionHandle>& Diagram::bundleOf(const RouteInputs& needs) const {
    static const std::vector<TransitionHandle> none;
    return needs.source() == needs.target() && hubOf(needs) == Hub::None
               ? none
               : bundles_->between(needs.source(), needs.target()).members;
}

void Diagram::index(const FrameChanges& changes) {
    bundles_.emplace(machine_, metrics_, positions_);
    for (const auto& [state, change] : changes) {
        if (change.before)
            drawn_.remove({change.before->reach(), BoxIndex::Kind::State, indexOf(state)});
        if (change.after)
            drawn_.add({change.after->reach(), BoxIndex::Kind::State, indexOf(state)});
    }
}

void Diagram::noteTargets(const edit::Edit& edit) {
    for (const auto& [handle, change] : edit.transitions) {
        for (const auto* version : {&change.before, &change.after}) {
            for (const StateHandle target : resolvedStates(version->value_or(Transition{}).targets))
                arriving_[target].erase(handle);
        }
        if (machine_.transitions.has(handle)) {
            for (const StateHandle target : resolvedStates(machine_[handle].targets))
                arriving_[target].insert(handle);
        }
    }
}

void Diagram::put(TransitionHandle handle, std::optional<Route> route, SavedRoutes& replaced) {
    routes_.resize(std::max(routes_.size(), machine_.transitions.extent()));
    std::optional<Route>& own = routes_[indexOf(handle)];
    const bool moves =
        !own || !route || own->paths != route->paths || own->label != route->label || own->plan.hub != route->plan.hub;
    if (own && moves)
        std::ranges::for_each(entriesOf(handle, *own), [this](const BoxIndex::Entry& entry) { drawn_.remove(entry); });
    replaced.routes.try_emplace(handle, std::exchange(own, std::move(route)));
    bounds_.resize(routes_.size());
    bounds_[indexOf(handle)] = own ? own->bounds : Box{};
    yielding_.erase(handle);
    if (!own)
        return;
    if (moves)
        std::ranges::for_each(entriesOf(handle, *own), [this](const BoxIndex::Entry& entry) { drawn_.add(entry); });
    if (missesAPin(*own))
        yielding_.insert(handle);
}

RoutePlan Diagram::planOf(TransitionHandle handle, const RouteInputs& needs) const {
    const BundlePlace place =
        bundleOf(needs).empty() ? BundlePlace() : bundles_->placeOf(handle, needs.source(), needs.target());
    if (const Hub hub = hubOf(needs); hub != Hub::None)
        return {.bundle = place, .hub = hub};
    ObstacleQuery canvas(drawn_);
    return Router(machine_, frames_, canvas).plan(needs, place);
}

SavedRoutes Diagram::restore(const edit::Edit& edit, const SavedRoutes& routing) {
    SavedRoutes replaced;
    noteTargets(edit);
    index(frames_.follow(edit));
    renumber(edit);
    for (const auto& [handle, route] : routing.routes)
        put(handle, route, replaced);
    return replaced;
}

SavedRoutes Diagram::everything() const {
    SavedRoutes all;
    for (const TransitionHandle handle : machine_.allTransitions())
        all.routes[handle] = route(handle) != nullptr ? std::optional(*route(handle)) : std::nullopt;
    return all;
}

} // namespace stateyard::route
