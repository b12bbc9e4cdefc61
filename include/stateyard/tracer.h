// Watches instances step. Give one to a Host; without one, each of these points costs a null check.
#pragma once

#include "stateyard/ids.h"

#include <chrono>

namespace stateyard {

class Instance;

class Tracer {
public:
    virtual ~Tracer() = default;

    // An event was taken up, from the game or from a queue.
    virtual void eventTaken(const Instance&, EventId) {}
    // Within an update, the clock has moved on: to when the next timer or delayed event is due, or to the update's end.
    virtual void timePassed(const Instance&, std::chrono::nanoseconds) {}
    virtual void timerFired(const Instance&, TransitionId) {}
    virtual void guardTried(const Instance&, TransitionId, bool /*held*/) {}

    // A microstep leaves states, takes transitions and enters states. The start only enters.
    virtual void microstepBegan(const Instance&) {}
    virtual void stateExited(const Instance&, StateId) {}
    virtual void transitionTaken(const Instance&, TransitionId) {}
    virtual void stateEntered(const Instance&, StateId) {}
    virtual void microstepEnded(const Instance&) {}
};

} // namespace stateyard
