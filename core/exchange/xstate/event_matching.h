// Which events a transition matches, in XState's terms: there `a` is exact, and only `a.*` takes in `a.b`.
#pragma once

#include "core/model/state_names.h"

#include <set>

namespace stateyard::exchange::xstate {

struct Descriptor {
    std::string name; // empty for every event
    bool isFamily = false;
    std::optional<StateHandle> doneState{};

    bool covers(const Descriptor& other) const;
    bool operator==(const Descriptor&) const = default;
};

struct EventFilter {
    std::vector<Descriptor> descriptors;
    std::string guard; // without a test of `eventName` that the descriptors make needless

    bool overlaps(const EventFilter& other) const;
};

// The aspect of an imported machine's origin that lists the events which its config named without a wildcard.
constexpr std::string_view exactEventsAspect = "exactEvents";

class EventNames {
public:
    explicit EventNames(const Machine& machine);

    // Whether the machine names an event such as `name.more`, or listens for `name.*`.
    bool hasLonger(const std::string& name) const;
    bool hasWildcard() const { return names_.contains("*"); }
    // No descriptors unless the transition is on events.
    EventFilter filterOf(const Transition& transition) const;

private:
    bool needsWildcard(const std::string& name) const;

    std::set<std::string> names_;
    std::set<std::string> importedAsExact_;
};

// The guard that keeps a transition on `name` from matching longer names.
std::string exactTest(const std::string& name);

// Here a transition above a parallel state is tried for each region that has none of its own. XState tries it only if
// no region has one. That shows where either of the two has no target, since they do not conflict then.
struct Shadowing {
    TransitionHandle outer;
    std::vector<TransitionHandle> inner;
};
constexpr std::size_t mostShadows = 20; // the list of inner transitions stops at one more
std::vector<Shadowing> findShadowings(const Machine& machine, const StateNames& names);

// The condition, for the outer transition, that the inner one is not taken. A guard that has it casts no shadow.
std::string unlessTaken(const StateNames& names, const Transition& outer, const Transition& inner);

} // namespace stateyard::exchange::xstate
