#include "core/route/diagram.h"

#include "core/layout/frames.h"
#include "core/route/label_placement.h"

#include <utility>

namespace stateyard {
namespace {

// An arrow that bends this near a state was going round it.
constexpr int detourReach = 24;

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

bool hasPinIn(const RouteNeeds& needs, const Box& box) {
    const auto isIn = [&](Point pin) { return box.contains(pin); };
    return (needs.label && isIn(*needs.label)) || std::ranges::any_of(needs.bends, isIn);
}

bool onlyLabelSizeDiffers(RouteNeeds before, const RouteNeeds& after) {
    before.labelSize = after.labelSize;
    return before == after;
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
    RouteNeeds needs{{{source, frames_[source].box}}};
    bool allOnShow = source == transition.source;
    for (const StateHandle target : resolvedStates(transition.targets)) {
        const StateHandle shown = frames_.shownAs(target);
        allOnShow = allOnShow && shown == target;
        const bool isKnown = std::ranges::find(needs.ends, shown, &RouteNeeds::End::state) != needs.ends.end();
        if (allOnShow || !isKnown)
            needs.ends.push_back({shown, frames_[shown].box});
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

// Those whose needs may have changed.
Diagram::Transitions Diagram::concernedBy(const Edit& edit, const FrameChanges& changes) const {
    Transitions concerned;
    const auto addLeaving = [&](StateHandle state) {
        if (machine_.states.has(state))
            concerned.insert(machine_[state].transitions.begin(), machine_[state].transitions.end());
    };
    const auto addBothWays = [&](StateHandle state) {
        addLeaving(state);
        for (auto entry = arriving_.lower_bound({state, {}}); entry != arriving_.end() && entry->first == state;
             ++entry)
            concerned.insert(entry->second);
    };
    for (const auto& [handle, change] : edit.transitions) {
        concerned.insert(handle);
        // Their labels show their priority.
        if (machine_.transitions.has(handle))
            addLeaving(machine_[handle].source);
    }
    for (const auto& [state, change] : edit.states)
        addLeaving(state);
    for (const auto& [state, change] : changes) {
        // The arrows of states that are not on show end on the one that stands for them.
        const bool standsForOthers = change.after && change.after->isCollapsed;
        for (const StateHandle inner : standsForOthers ? machine_.subtree(state) : std::vector{state})
            addBothWays(inner);
    }
    // Any label may name a state, and any arrow may come from outside `top`.
    if (edit.changesLookups() || (top() != rootState && changes.contains(top())))
        std::ranges::for_each(machine_.subtree(), addLeaving);
    return concerned;
}

bool Diagram::isUnrelated(const Route& route, StateHandle state) const {
    return std::ranges::none_of(route.needs.ends, [&](const RouteNeeds::End& end) {
        return end.state == state || (state != rootState && machine_.isInside(end.state, state));
    });
}

void Diagram::addCoveredBy(StateHandle state, Transitions& found) const {
    const StateFrame& frame = frames_[state];
    for (const BoxIndex::Entry& entry : drawn_.near(frame.reach().grownBy(4))) {
        if (entry.kind == BoxIndex::Kind::State)
            continue;
        const Route& near = *route(entry.transition());
        if (entry.kind == BoxIndex::Kind::Label ? LabelPlacer(frames_, drawn_, near.needs).coversState(entry.box)
                                                : entry.box.overlaps(frame.box.grownBy(4)) && isUnrelated(near, state))
            found.insert(entry.transition());
    }
}

// The arrows that went round a state where it was, or had to leave a pin that it lay on.
void Diagram::addFreedBy(StateHandle state, const StateFrame& was, Transitions& found) const {
    for (const BoxIndex::Entry& entry : drawn_.near(was.box.grownBy(detourReach))) {
        const Route* near = entry.kind == BoxIndex::Kind::Segment ? route(entry.transition()) : nullptr;
        if (near != nullptr && near->paths[0].size() > 3 && isUnrelated(*near, state))
            found.insert(entry.transition());
    }
    for (const TransitionHandle handle : yielding_) {
        if (hasPinIn(route(handle)->needs, was.reach().grownBy(2)))
            found.insert(handle);
    }
}

Diagram::Transitions Diagram::inTheWayOf(const FrameChanges& changes) const {
    Transitions found;
    for (const auto& [state, change] : changes) {
        if (change.after)
            addCoveredBy(state, found);
        if (change.before && (!change.after || !change.after->box.contains(change.before->box)))
            addFreedBy(state, *change.before, found);
    }
    return found;
}

// Whether a route that has moved along with all its ends is still clear of other states and labels.
bool Diagram::canCarry(const Route& route, const RouteNeeds& needs) const {
    const LabelPlacer placer(frames_, drawn_, needs);
    const auto isBlocked = [&](Point a, Point b) {
        const Box segment = Box::between(a, b);
        return std::ranges::any_of(drawn_.near(segment), [&](const BoxIndex::Entry& entry) {
            return entry.kind == BoxIndex::Kind::State && frames_[entry.state()].box.overlaps(segment) &&
                   std::ranges::none_of(needs.ends, [&](const RouteNeeds::End& end) {
                       return entry.state() != rootState && machine_.isInside(end.state, entry.state());
                   });
        });
    };
    return (needs.label || placer.isClear(route.label)) && std::ranges::all_of(route.paths, [&](const Polyline& path) {
               return std::ranges::adjacent_find(path, isBlocked) == path.end();
           });
}

Routing Diagram::follow(const Edit& edit) {
    Routing replaced{{}, frames_[top()].box.corner()};
    noteTargets(edit);
    const FrameChanges changes = frames_.follow(edit);
    index(changes);

    Transitions stale;
    std::map<TransitionHandle, Route> carried;
    std::map<TransitionHandle, Polyline> keptPaths;
    const auto spoilBundle = [&](const RouteNeeds& needs) {
        const std::vector<TransitionHandle> bundle = bundleOf(needs);
        stale.insert(bundle.begin(), bundle.end());
    };
    for (const TransitionHandle handle : concernedBy(edit, changes)) {
        const std::optional<RouteNeeds> needs = needsOf(handle);
        std::optional<Route> old = route(handle) != nullptr ? std::optional(*route(handle)) : std::nullopt;
        if (old ? old->needs == needs : !needs)
            continue;
        put(handle, std::nullopt, replaced);
        if (old && needs) {
            old->moveBy(needs->ends[0].box.corner() - old->needs.ends[0].box.corner());
            if (old->needs == *needs) {
                carried.emplace(handle, std::move(*old));
                continue;
            }
            if (onlyLabelSizeDiffers(replaced.routes[handle]->needs, *needs) && bundleOf(*needs).size() < 2)
                keptPaths[handle] = old->paths[0];
        }
        stale.insert(handle);
        // Shaping one arrow of a bundle leaves the others where they are.
        if (old && (!needs || old->needs.source() != needs->source() || old->needs.target() != needs->target()))
            spoilBundle(old->needs);
        if (needs && !needs->isPinned())
            spoilBundle(*needs);
    }
    stale.merge(inTheWayOf(changes));
    for (auto& [handle, moved] : carried) {
        if (canCarry(moved, moved.needs))
            put(handle, std::move(moved), replaced);
        else
            stale.insert(handle);
    }
    routeAll(stale, keptPaths, replaced, {});
    routeAll(labelsUnderPinnedOnes(stale), {}, replaced, {});
    return replaced;
}

Diagram::Transitions Diagram::labelsUnderPinnedOnes(const Transitions& transitions) const {
    Transitions covered;
    for (const TransitionHandle handle : transitions) {
        if (route(handle) == nullptr || !route(handle)->needs.label)
            continue;
        for (const BoxIndex::Entry& entry : drawn_.near(route(handle)->label)) {
            if (entry.kind == BoxIndex::Kind::Label && !route(entry.transition())->needs.label)
                covered.insert(entry.transition());
        }
    }
    return covered;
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
