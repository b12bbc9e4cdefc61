// Queues the last few microsteps, so that the diagram can animate them one after another.
#pragma once

#include "core/simulate/recording.h"

namespace stateyard::run {

class TransitionAnimation {
public:
    void restartAt(const Instance& instance);
    void add(const simulate::StepView& sight);
    // False if nothing moves.
    bool advance(std::chrono::duration<double> time);

    // The active leaves ahead of the transitions being travelled, or with none, the machine's own.
    const std::vector<StateId>& leaves() const { return queue_.empty() ? leaves_ : queue_.front().leavesBefore; }
    std::span<const TransitionId> currentTransitions() const;
    // How far along those transitions the marker is, from 0 to 1.
    double progress() const { return progress_; }

private:
    struct Microstep {
        std::vector<StateId> leavesBefore;
        std::vector<TransitionId> taken;
    };

    std::vector<StateId> leaves_;
    std::deque<Microstep> queue_;
    double progress_ = 0;
};

} // namespace stateyard::run
