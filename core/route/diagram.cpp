#include "core/route/diagram.h"

#include "core/layout/frames.h"

#include <utility>

namespace stateyard {
namespace {

template <typename Visit>
void forEachEntry(TransitionHandle handle, const Route& route, Visit visit) {
    visit({route.label, BoxIndex::Kind::Label, indexOf(handle)});
    for (const Polyline& path : route.paths) {
        for (std::size_t end = 1; end < path.size(); ++end)
            visit({Box::between(path[end - 1], path[end]), BoxIndex::Kind::Segment, indexOf(handle)});
    }
}

// The user's choices first, then short paths, which have least freedom. Loops fit in anywhere.
auto urgencyOf(const RouteNeeds& needs) {
    const Box& a = needs.ends[0].box;
    const Box& b = needs.ends[1].box;
    const Box both = a.united(b);
    const int gapX = both.w - a.w - b.w;
    const int gapY = both.h - a.h - b.h;
    return std::tuple(!needs.isPinned(), needs.source() == needs.target(),
                      std::max(gapX, 0) + std::max(gapY, 0) + (gapX >= 0 && gapY >= 0 ? 1000 : 0));
}

bool missesAPin(const Route& route) {
    const RouteNeeds& needs = route.needs;
    return (needs.label && route.label.centre() != needs.label) ||
           std::ranges::any_of(needs.bends, [&](Point bend) { return nearestOn(route.paths[0], bend).point != bend; });
}

} // namespace

Diagram::Diagram(const Machine& machine, const Metrics& metrics, StateHandle top, const Progress& proceed)
    : machine_(machine), metrics_(metrics), frames_(machine, metrics, top) {
    index(frames_.frameAll());
    const std::vector<TransitionHandle> all = machine.allTransitions();
    for (const TransitionHandle handle : all) {
        for (const StateHandle target : resolvedStates(machine[handle].targets))
            arriving_.emplace(target, handle);
    }
    Routing replaced;
    routeAll({all.begin(), all.end()}, {}, replaced, proceed);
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

std::optional<RouteNeeds> Diagram::needsOf(TransitionHandle handle) const {
    if (!machine_.transitions.has(handle))
        return std::nullopt;
    const Transition& transition = machine_[handle];
    const StateHandle source = frames_.shownAs(transition.source);
    const auto endFor = [this](StateHandle state) {
        const StateHandle shown = frames_.shownAs(state);
        return RouteNeeds::End{shown, frames_[shown].box, shown == top() && state != top()};
    };
    RouteNeeds needs{{endFor(transition.source)}};
    bool allOnShow = source == transition.source;
    for (const StateHandle target : resolvedStates(transition.targets)) {
        const StateHandle shown = frames_.shownAs(target);
        allOnShow = allOnShow && shown == target;
        const bool isKnown = std::ranges::find(needs.ends, shown, &RouteNeeds::End::state) != needs.ends.end();
        if (allOnShow || !isKnown)
            needs.ends.push_back(endFor(target));
    }
    if (needs.ends.size() == 1)
        return std::nullopt;
    needs.labelSize = metrics_.label(handle);
    if (allOnShow && transition.isPinned()) {
        const Point origin = originOf(machine_, machine_[source].parent);
        needs.label = transition.label ? std::optional(*transition.label + origin) : std::nullopt;
        for (const Point bend : transition.bends)
            needs.bends.push_back(bend + origin);
    }
    return needs;
}

// The transitions that join the same two states, either way, and that the user has not shaped.
std::vector<TransitionHandle> Diagram::bundleOf(const RouteNeeds& needs) const {
    std::vector<TransitionHandle> bundle;
    if (needs.source() == needs.target())
        return bundle;
    const auto [a, b] = std::minmax({needs.source(), needs.target()});
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        if (!machine_.states.has(from))
            continue;
        for (const TransitionHandle handle : machine_[from].transitions) {
            const Transition& other = machine_[handle];
            if (!other.isPinned() && !other.targets.empty() && other.targets[0] == StateRef(to))
                bundle.push_back(handle);
        }
    }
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

void Diagram::noteTargets(const Edit& edit) {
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

void Diagram::put(TransitionHandle handle, std::optional<Route> route, Routing& replaced) {
    routes_.resize(std::max(routes_.size(), machine_.transitions.extent()));
    std::optional<Route>& own = routes_[indexOf(handle)];
    if (own)
        forEachEntry(handle, *own, [this](const BoxIndex::Entry& entry) { drawn_.remove(entry); });
    replaced.routes.try_emplace(handle, std::exchange(own, std::move(route)));
    bounds_.resize(routes_.size());
    bounds_[indexOf(handle)] = own ? own->bounds : Box{};
    yielding_.erase(handle);
    if (!own)
        return;
    forEachEntry(handle, *own, [this](const BoxIndex::Entry& entry) { drawn_.add(entry); });
    if (missesAPin(*own))
        yielding_.insert(handle);
}

void Diagram::routeAll(const Transitions& transitions, const std::map<TransitionHandle, Polyline>& keptPaths,
                       Routing& replaced, const Progress& proceed) {
    std::vector<std::pair<TransitionHandle, RouteNeeds>> queue;
    for (const TransitionHandle handle : transitions) {
        if (route(handle) != nullptr)
            put(handle, std::nullopt, replaced);
        if (auto needs = needsOf(handle))
            queue.emplace_back(handle, std::move(*needs));
    }
    std::ranges::stable_sort(queue, {}, [](const auto& entry) { return urgencyOf(entry.second); });
    const Router router(machine_, frames_, drawn_);
    for (std::size_t done = 0; done < queue.size(); ++done) {
        if (proceed && !proceed(static_cast<double>(done) / static_cast<double>(queue.size())))
            return;
        auto& [handle, needs] = queue[done];
        const std::vector<TransitionHandle> bundle = bundleOf(needs);
        BundlePlace place;
        if (const auto own = std::ranges::find(bundle, handle); own != bundle.end())
            place = {static_cast<int>(own - bundle.begin()), static_cast<int>(bundle.size())};
        for (const TransitionHandle member : bundle)
            place.widestLabel = largerOf(place.widestLabel, metrics_.label(member));
        const auto kept = keptPaths.find(handle);
        put(handle, router.route(std::move(needs), place, kept == keptPaths.end() ? nullptr : &kept->second), replaced);
    }
}

Routing Diagram::restore(const Edit& edit, const Routing& routing) {
    Routing replaced{{}, frames_[top()].box.corner()};
    noteTargets(edit);
    index(frames_.follow(edit, routing.card));
    for (const auto& [handle, route] : routing.routes)
        put(handle, route, replaced);
    return replaced;
}

Routing Diagram::everything() const {
    Routing all{{}, frames_[top()].box.corner()};
    for (const TransitionHandle handle : machine_.allTransitions())
        all.routes[handle] = route(handle) != nullptr ? std::optional(*route(handle)) : std::nullopt;
    return all;
}

} // namespace stateyard
