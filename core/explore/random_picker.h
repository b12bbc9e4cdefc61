// Answers for one step of random play. They follow from the step's seeds alone, so a run keeps much of its course when
// other steps are taken out of it.
#pragma once

#include "core/explore/successor_generator.h"

namespace stateyard::explore {

struct PlayStep {
    Move move;
    // With a seed of zero, each value is its usual one.
    std::uint32_t seed = 0;      // for fields and draws
    std::uint32_t inputSeed = 0; // for inputs and results, which stay the same over many steps
};

class RandomPicker final : public AnswerPicker {
public:
    explicit RandomPicker(const PlayStep& step) : step_(step) {}

    Value pick(const Answer& question, const Domain& domain) override;
    double draw(RandomRequest request) override;
    std::size_t choose(std::span<const double> weights) override;

private:
    std::uint64_t nextBits();

    PlayStep step_;
    std::uint32_t count_ = 0;
};

// Runs the step, and then looks at the invariants. It changes the words to those after the step.
class StepPlayer {
public:
    // It gets the step's branch with its time, and then that of the look.
    using Visit = std::function<void(const Branch&, std::int64_t time)>;

    explicit StepPlayer(const InstrumentedMachine& instrumented)
        : instrumented_(instrumented), clock_(instrumented.tables().layout), generator_(instrumented, clock_) {}

    // False if the run cannot go on.
    bool play(const PlayStep& step, std::span<vm::Word> words, const Visit& visit);

    const InstrumentedMachine& instrumented() const { return instrumented_; }
    std::optional<std::int64_t> deadline(vm::Word* words) const { return clock_.deadline(words); }
    std::span<const ExternalEvent* const> eventsToSend(const vm::Word* words) { return generator_.eventsToSend(words); }
    // Steps and transitions so far.
    std::size_t work() const { return work_; }

private:
    const InstrumentedMachine& instrumented_;
    TimeModel clock_;
    SuccessorGenerator generator_;
    std::size_t work_ = 0;
};

} // namespace stateyard::explore
