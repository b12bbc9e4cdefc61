// Lists the events and timers that a machine is waiting for.
#pragma once

#include "stateyard/instance.h"

#include <variant>

namespace stateyard::simulate {

// The events that some transition listens for and that a game could send.
std::vector<EventId> sendableEvents(const Program& program);
// Whether it is declared so, is private to a use, or comes from an object or a wire.
bool isInternal(const Program& program, EventId event);
std::vector<StateId> statesListeningFor(const Program& program, EventId event);

struct RunningTimer {
    std::variant<TransitionId, EventId> owner; // a timed transition, or a delayed event
    std::chrono::nanoseconds left{};
};

// The soonest first.
std::vector<RunningTimer> runningTimers(const Instance& instance);

} // namespace stateyard::simulate
