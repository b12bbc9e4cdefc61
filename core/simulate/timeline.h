// Which states were active when, and what the numbers were. Its size is bounded: the far past grows coarser.
#pragma once

#include "core/simulate/input_log.h"
#include "core/simulate/simulation.h"
#include "runtime/vm/tables.h"

namespace stateyard::simulate {

// A number that can be plotted: a variable, or what a host function returns.
using Series = std::variant<VariableId, FunctionId>;

// Its axis is in seconds, except that what happens at one and the same time is spread out, so that it can be seen.
class Timeline {
public:
    // How far apart two things at the same time are drawn.
    static constexpr double spread = 0.3;

    // Holds until the next one.
    struct Sample {
        Moment moment;
        std::chrono::nanoseconds time{};
        double place = 0;
        bool isInput = false;
        bool isCoarse = false; // changes between this and the next have been forgotten
        std::vector<vm::Word> lanes{};
        std::vector<double> numbers{};
    };

    Timeline(const Simulation& simulation, const InputLog& inputLog);

    const std::vector<Sample>& samples() const { return samples_; }
    // The states with one active child at a time that have been entered, in document order.
    std::vector<StateId> parentsEntered() const;
    std::optional<StateId> activeChild(const Sample& sample, StateId parent) const;
    // In the order of each sample's numbers.
    const std::vector<Series>& series() const { return series_; }

    std::size_t sampleAt(double place) const;
    double placeOf(Moment moment, std::chrono::nanoseconds time) const;
    Moment momentAt(double place) const;
    double length() const;

    // A notable moment is an input or a microstep. Any other is kept only if something has changed.
    void note(Moment moment, std::chrono::nanoseconds time, bool isNotable);
    void noteEntered(StateId state) {
        firstEntered_[indexOf(state)] = std::min(firstEntered_[indexOf(state)], inputLog_.lastStep());
    }
    void cutAfter(StepNumber step);

private:
    void read(Sample& sample) const;
    void thin();

    const Simulation& simulation_;
    const InputLog& inputLog_;
    std::vector<Series> series_;
    std::vector<StepNumber> firstEntered_; // by state
    std::size_t capacity_;
    std::vector<Sample> samples_;
    Sample fresh_;
    std::optional<std::chrono::nanoseconds> lastNotable_;
};

} // namespace stateyard::simulate
