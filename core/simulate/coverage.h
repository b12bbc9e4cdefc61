// Which states were entered and which transitions taken, over any number of runs of one program. A part of a used
// machine counts once, and is covered if it is in any use.
#pragma once

#include "core/compile/compiler.h"
#include "stateyard/program.h"
#include "stateyard/tracer.h"

namespace stateyard::simulate {

class Coverage final : public Tracer {
public:
    explicit Coverage(const compile::Compilation& compilation);

    // Without the machine itself and history states, which are never active.
    std::size_t stateCount() const { return stateCount_; }
    std::size_t transitionCount() const { return transitionCount_; }
    std::vector<StateId> statesMissed() const;
    std::vector<TransitionId> transitionsMissed() const;
    // Of the states and the transitions, whichever is lower.
    double percent() const;

    void stateEntered(const Instance&, StateId state) override { entered_[firstStates_[indexOf(state)]] = true; }
    void transitionTaken(const Instance&, TransitionId transition) override {
        taken_[firstTransitions_[indexOf(transition)]] = true;
    }

private:
    std::vector<std::uint32_t> firstStates_;
    std::vector<std::uint32_t> firstTransitions_;
    std::vector<bool> entered_;
    std::vector<bool> taken_;
    std::size_t stateCount_ = 0;
    std::size_t transitionCount_ = 0;
};

} // namespace stateyard::simulate
