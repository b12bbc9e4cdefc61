// Steps that a run performs as fast as it can, some in each frame, so that a long jump never blocks the window.
#pragma once

#include "editor/run/stop_detector.h"

namespace stateyard::run {

struct FastForward {
    enum class Goal : std::uint8_t { TimePassed, Microstep, Target, FirstFailure };
    // What the run does at its target.
    enum class Then : std::uint8_t { Stay, Step, Replay };

    static FastForward toMoment(const std::vector<simulate::Command>& steps, simulate::Moment target,
                                Then then = Then::Stay) {
        return {Goal::Target, {steps.begin(), steps.end()}, target, then};
    }
    static FastForward overTime(const simulate::Recording& recording, std::chrono::nanoseconds time, Goal goal);

    // Breakpoints do not stop such steps.
    bool repeatsThePast() const { return goal == Goal::Target || goal == Goal::FirstFailure; }
    // True once it has finished.
    bool advance(simulate::Recording& recording, StopDetector& detector, std::chrono::milliseconds allowed);

    Goal goal = Goal::TimePassed;
    std::deque<simulate::Command> commands;
    simulate::Moment target{};
    Then then = Then::Stay;
};

} // namespace stateyard::run
