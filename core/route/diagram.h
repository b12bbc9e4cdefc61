// Where everything is drawn. That depends on the machine alone, and not on the edits that led to it: each arrow is
// routed among the states and the arrows before it in one fixed order.
#pragma once

#include "core/route/bundles.h"
#include "core/route/router.h"

#include <set>

namespace stateyard::route {

// Part of a picture, kept so that undoing an edit gives back the very arrows that it replaced.
struct SavedRoutes {
    std::map<TransitionHandle, std::optional<Route>> routes;
};

class ChangedAreas;

class Diagram {
public:
    // Shows `top` and what is inside it. `proceed` is told how far routing has come, and returns false to give up.
    Diagram(const Machine& machine, const Metrics& metrics, StateHandle top = rootState, const Progress& proceed = {});

    StateHandle top() const { return frames_.top(); }
    const StateFrames& frames() const { return frames_; }
    // Null for a transition that has no arrow on show.
    const Route* route(TransitionHandle transition) const;
    // Those whose bounds touch the area.
    std::vector<TransitionHandle> routesNear(const Box& area) const;
    Box bounds() const;

    // Call one of these after each edit, undo or redo. Each gives what it replaced.
    SavedRoutes follow(const edit::Edit& edit);
    // Quicker and rougher, for one frame of a drag. It must be taken back with `restore` before the next edit.
    SavedRoutes preview(const edit::Edit& edit);
    SavedRoutes restore(const edit::Edit& edit, const SavedRoutes& routing);
    SavedRoutes everything() const;

private:
    using Transitions = std::set<TransitionHandle>;

    // Routes are drawn in rising order of this.
    using DrawOrder = std::uint64_t;

    struct RerouteQueue;

    Transitions renumber(const edit::Edit& edit);
    DrawOrder drawOrderOf(TransitionHandle handle, const RouteInputs& needs) const;
    RoutePlan planOf(TransitionHandle handle, const RouteInputs& needs) const;
    Transitions withBundles(Transitions transitions) const;
    void settle(const std::map<TransitionHandle, RouteInputs>& stale, ChangedAreas* changed, SavedRoutes& replaced,
                const Progress& proceed);

    void reconsider(TransitionHandle handle, RerouteQueue& reroute);
    std::optional<RouteInputs> inputsOf(TransitionHandle handle) const;
    Transitions affectedBy(const edit::Edit& edit, const FrameChanges& changes) const;
    bool isUnrelated(const Route& route, StateHandle state) const;
    void addCoveredBy(StateHandle state, Transitions& found) const;
    void addFreedBy(StateHandle state, const StateFrame& was, Transitions& found) const;
    Transitions inTheWayOf(const FrameChanges& changes) const;
    Transitions labelsUnderPinnedOnes(const Transitions& transitions) const;
    Hub hubOf(const RouteInputs& needs) const;
    const std::vector<TransitionHandle>& bundleOf(const RouteInputs& needs) const;
    bool canCarry(const Route& route, const RouteInputs& needs) const;
    void noteTargets(const edit::Edit& edit);
    void index(const FrameChanges& changes);
    void put(TransitionHandle handle, std::optional<Route> route, SavedRoutes& replaced);
    void routeRoughly(const Transitions& transitions, const std::map<TransitionHandle, Polyline>& keptPaths,
                      SavedRoutes& replaced);

    const Machine& machine_;
    const Metrics& metrics_;
    StateFrames frames_;
    BoxIndex drawn_;
    std::vector<std::optional<Route>> routes_; // by handle
    std::vector<Box> bounds_;                  // of those routes, packed so that looking through them all is quick
    std::vector<std::uint32_t> positions_;     // of the transitions in the document, by handle and from 1
    Transitions yielding_;                     // to a state that lies on one of their pins
    mutable std::map<StateHandle, Transitions> arriving_;
    mutable std::optional<Bundles> bundles_;
};

} // namespace stateyard::route
