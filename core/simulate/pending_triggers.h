// What a machine waits for: events and timers.
#pragma once

#include "stateyard/instance.h"

#include <variant>

namespace stateyard {

// The events that some transition listens for and that a game could send.
std::vector<EventId> sendableEvents(const Program& program);
std::vector<StateId> statesListeningFor(const Program& program, EventId event);

struct RunningTimer {
    std::variant<TransitionId, EventId> owner; // a timed transition, or a delayed event
    std::chrono::nanoseconds left{};
};

// The soonest first.
std::vector<RunningTimer> runningTimers(const Instance& instance);

} // namespace stateyard
