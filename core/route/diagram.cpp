#include "core/route/diagram.h"

#include "core/edit/state_geometry.h"
#include "core/route/changed_areas.h"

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
            arriving_.emplace(target, handle);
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

// The transitions that join the same two states, either way, and that the user has not shaped.
std::vector<TransitionHandle> Diagram::bundleOf(const RouteInputs& needs) const {
    std::vector<TransitionHandle> bundle;
    if (needs.source() == needs.target())
        return bundle;
    const StateHandle a = needs.source();
    const StateHandle b = needs.target();
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        if (!machine_.states.has(from))
            continue;
        for (const TransitionHandle handle : machine_[from].transitions) {
            const Transition& other = machine_[handle];
            if (!other.isPinned() && !other.targets.empty() && other.targets[0] == StateRef(to))
                bundle.push_back(handle);
        }
    }
    std::ranges::sort(bundle, {}, [this](TransitionHandle handle) { return positions_[indexOf(handle)]; });
    return bundle;
}

void Diagram::index(const FrameChanges& changes) {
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
                arriving_.erase({target, handle});
        }
        if (machine_.transitions.has(handle)) {
            for (const StateHandle target : resolvedStates(machine_[handle].targets))
                arriving_.emplace(target, handle);
        }
    }
}

void Diagram::put(TransitionHandle handle, std::optional<Route> route, SavedRoutes& replaced) {
    routes_.resize(std::max(routes_.size(), machine_.transitions.extent()));
    std::optional<Route>& own = routes_[indexOf(handle)];
    const bool moves = !own || !route || own->paths != route->paths || own->label != route->label;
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
    const std::vector<TransitionHandle> bundle = bundleOf(needs);
    BundlePlace place;
    if (const auto own = std::ranges::find(bundle, handle); own != bundle.end() && bundle.size() > 1) {
        place = {static_cast<int>(own - bundle.begin()), static_cast<int>(bundle.size())};
        for (const TransitionHandle member : bundle)
            place.widestLabel = largerOf(place.widestLabel, metrics_.label(member));
    }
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
