// The inputs of a run, step by step. A stretch of equal updates is one entry, so time passing takes no room.
#pragma once

#include "core/simulate/command.h"

#include <deque>

namespace stateyard::simulate {

// Step 0 is the start of the machine, and each later one is a single call into it.
using StepNumber = std::uint64_t;

// A point in a run: just after so many microsteps of a step, or after the whole of it.
struct Moment {
    static constexpr std::uint32_t atRest = std::numeric_limits<std::uint32_t>::max();

    StepNumber step = 0;
    std::uint32_t microstep = atRest;

    bool isAtRest() const { return microstep == atRest; }
    auto operator<=>(const Moment&) const = default;
};

class InputLog {
public:
    explicit InputLog(bool isFromGame = false) : isFromGame_(isFromGame) {}

    bool isFromGame() const { return isFromGame_; }
    StepNumber lastStep() const { return entries_.empty() ? 0 : entries_.back().last; }
    // From step 1 on.
    const Command& operator[](StepNumber step) const { return entryOf(step)->command; }
    // An update or, since a game does these all the time, its writing of a variable or its answers.
    bool isRoutine(StepNumber step) const;
    // When the step has ended.
    std::chrono::nanoseconds timeAfter(StepNumber step) const;
    // The last step to have ended by then.
    StepNumber stepAt(std::chrono::nanoseconds time) const;
    // The steps after `after` up to `last`, with each stretch of updates as one wait.
    std::vector<Command> commands(StepNumber after, StepNumber last) const;

    // A wait must be a single update.
    void push(const Command& command);
    void cutAfter(StepNumber step);

private:
    struct Entry {
        Command command;
        StepNumber last;
        std::chrono::nanoseconds end;
    };

    std::vector<Entry>::const_iterator entryOf(StepNumber step) const;

    bool isFromGame_;
    std::vector<Entry> entries_;
};

// Takes the first step off the front: a whole command, or one update of a wait.
Command takeStep(std::deque<Command>& commands);

} // namespace stateyard::simulate
