// Tries one move in one situation, and gives what it does there as a rule that holds in many.
#pragma once

#include "core/symbolic/footprint.h"

namespace stateyard::symbolic {

using Values = std::vector<std::pair<Slot, vm::Word>>; // in the order of the slots

// One way in which a move can go.
struct Effect {
    Values writes;
    std::vector<TransitionId> taken;
    std::vector<StateId> entered;
    std::vector<explore::FaultLocation> faults;
    std::vector<std::size_t> brokenInvariants;
    bool isEndless = false;

    bool operator==(const Effect&) const = default;
};

struct Rule {
    Values condition;
    std::vector<Effect> effects;
};

class RuleLearner {
public:
    RuleLearner(const explore::InstrumentedMachine& instrumented, const explore::TimeModel& clock, Slots& slots);

    std::size_t moveCount() const { return moves_.size(); }
    // The rows after the start, each with the effect that gave it.
    std::vector<std::pair<Row, Effect>> start();
    Rule learn(std::size_t move, const Row& row);

    // What all runs so far have shown.
    bool isInexact = false;
    bool overlapsTimers = false;
    std::int64_t grain = 0;
    std::set<std::uint32_t> risks;

private:
    Effect effectOf(const explore::Branch& branch, const Row& before);
    bool prepare(explore::Move& move, std::vector<vm::Word>& words);

    const explore::InstrumentedMachine& instrumented_;
    const explore::TimeModel& clock_;
    Slots& slots_;
    Footprint footprint_;
    explore::SuccessorGenerator generator_;
    std::vector<std::optional<explore::Move>> moves_; // nothing stands for a tick of the clock
};

} // namespace stateyard::symbolic
