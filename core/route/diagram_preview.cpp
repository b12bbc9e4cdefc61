// Keeps up with a drag by redrawing only the arrows that it touches, covers or frees.
#include "core/route/diagram.h"
#include "core/route/label_placement.h"

namespace stateyard::route {
namespace {

// An arrow that bends this near a state was going around it.
constexpr int detourReach = 24;

bool hasPinIn(const RouteInputs& needs, const Box& box) {
    const auto isIn = [&](Point pin) { return box.contains(pin); };
    return (needs.label && isIn(*needs.label)) || std::ranges::any_of(needs.bends, isIn);
}

bool onlyLabelSizeDiffers(RouteInputs before, const RouteInputs& after) {
    before.labelSize = after.labelSize;
    return before == after;
}

} // namespace

bool Diagram::isUnrelated(const Route& route, StateHandle state) const {
    return std::ranges::none_of(route.needs.ends, [&](const RouteInputs::End& end) {
        return end.state == state || (state != rootState && machine_.isInside(end.state, state));
    });
}

void Diagram::addCoveredBy(StateHandle state, Transitions& found) const {
    const StateFrame& frame = frames_[state];
    ObstacleQuery canvas(drawn_);
    for (const BoxIndex::Entry& entry : drawn_.near(frame.reach().grownBy(4))) {
        if (entry.kind == BoxIndex::Kind::State)
            continue;
        const Route& near = *route(entry.transition());
        if (entry.kind == BoxIndex::Kind::Label ? LabelPlacer(frames_, canvas, near.needs).coversState(entry.box)
                                                : entry.box.overlaps(frame.box.grownBy(4)) && isUnrelated(near, state))
            found.insert(entry.transition());
    }
}

// The arrows that went around a state where it was, or had to leave a pin that it lay on.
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
bool Diagram::canCarry(const Route& route, const RouteInputs& needs) const {
    ObstacleQuery canvas(drawn_);
    const LabelPlacer placer(frames_, canvas, needs);
    const auto isBlocked = [&](Point a, Point b) {
        const Box segment = Box::between(a, b);
        return std::ranges::any_of(drawn_.near(segment), [&](const BoxIndex::Entry& entry) {
            return entry.kind == BoxIndex::Kind::State && frames_[entry.state()].box.overlaps(segment) &&
                   std::ranges::none_of(needs.ends, [&](const RouteInputs::End& end) {
                       return entry.state() != rootState && machine_.isInside(end.state, entry.state());
                   });
        });
    };
    return (needs.label || placer.isClear(route.label)) && std::ranges::all_of(route.paths, [&](const Polyline& path) {
               return std::ranges::adjacent_find(path, isBlocked) == path.end();
           });
}

struct Diagram::RerouteQueue {
    SavedRoutes replaced;
    Transitions stale{};
    std::map<TransitionHandle, Route> carried{}; // moved along with all their ends
    std::map<TransitionHandle, Polyline> keptPaths{};
    std::set<const std::vector<TransitionHandle>*> staleBundles{};
};

// Takes the transition off the canvas if its needs have changed, and notes how it is to come back.
void Diagram::reconsider(TransitionHandle handle, RerouteQueue& reroute) {
    const std::optional<RouteInputs> needs = inputsOf(handle);
    const std::optional<Route> old = route(handle) != nullptr ? std::optional(*route(handle)) : std::nullopt;
    if (old ? old->needs == needs : !needs)
        return;
    put(handle, std::nullopt, reroute.replaced);
    if (old && needs) {
        Route moved = *old;
        moved.moveBy(needs->ends[0].box.corner() - old->needs.ends[0].box.corner());
        if (moved.needs == *needs) {
            reroute.carried.emplace(handle, std::move(moved));
            return;
        }
        if (onlyLabelSizeDiffers(old->needs, *needs) && bundleOf(*needs).size() < 2)
            reroute.keptPaths[handle] = old->paths[0];
    }
    reroute.stale.insert(handle);
    const auto spoilBundle = [&](const RouteInputs& member) {
        if (reroute.staleBundles.insert(&bundleOf(member)).second)
            std::ranges::copy(bundleOf(member), std::inserter(reroute.stale, reroute.stale.end()));
    };
    // Shaping one arrow of a bundle leaves the others where they are.
    if (old && (!needs || old->needs.source() != needs->source() || old->needs.target() != needs->target()))
        spoilBundle(old->needs);
    if (needs && !needs->isPinned())
        spoilBundle(*needs);
}

void Diagram::routeRoughly(const Transitions& transitions, const std::map<TransitionHandle, Polyline>& keptPaths,
                           SavedRoutes& replaced) {
    std::map<DrawOrder, std::pair<TransitionHandle, RouteInputs>> queue;
    for (const TransitionHandle handle : transitions) {
        if (route(handle) != nullptr)
            put(handle, std::nullopt, replaced);
        if (const auto needs = inputsOf(handle))
            queue.try_emplace(drawOrderOf(handle, *needs), handle, *needs);
    }
    ObstacleQuery canvas(drawn_);
    const Router router(machine_, frames_, canvas);
    for (const auto& [turn, entry] : queue) {
        const auto& [handle, needs] = entry;
        const auto kept = keptPaths.find(handle);
        put(handle, router.route(needs, planOf(handle, needs), kept == keptPaths.end() ? nullptr : &kept->second),
            replaced);
    }
}

SavedRoutes Diagram::preview(const edit::Edit& edit) {
    RerouteQueue reroute{};
    renumber(edit);
    noteTargets(edit);
    const FrameChanges changes = frames_.follow(edit, StateFrames::CardPlacement::Stays);
    index(changes);
    for (const TransitionHandle handle : affectedBy(edit, changes))
        reconsider(handle, reroute);
    reroute.stale.merge(inTheWayOf(changes));
    for (auto& [handle, moved] : reroute.carried) {
        if (canCarry(moved, moved.needs))
            put(handle, std::move(moved), reroute.replaced);
        else
            reroute.stale.insert(handle);
    }
    routeRoughly(reroute.stale, reroute.keptPaths, reroute.replaced);
    routeRoughly(labelsUnderPinnedOnes(reroute.stale), {}, reroute.replaced);
    return std::move(reroute.replaced);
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

} // namespace stateyard::route
