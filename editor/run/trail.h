// The last few microsteps, which the diagram shows one after another while the machine is already further on.
#pragma once

#include "core/simulate/recording.h"

namespace stateyard {

class Trail {
public:
    void restartAt(const Instance& instance);
    void add(const StepView& sight);
    // False if nothing moves.
    bool advance(std::chrono::duration<double> time);

    // The active leaves ahead of the transitions being travelled, or with none, the machine's own.
    const std::vector<StateId>& leaves() const { return legs_.empty() ? leaves_ : legs_.front().leavesBefore; }
    std::span<const TransitionId> travelling() const;
    // How far along those transitions the marker is, from 0 to 1.
    double progress() const { return progress_; }

private:
    struct Leg {
        std::vector<StateId> leavesBefore;
        std::vector<TransitionId> taken;
    };

    std::vector<StateId> leaves_;
    std::deque<Leg> legs_;
    double progress_ = 0;
};

} // namespace stateyard
