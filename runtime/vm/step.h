// One call into an instance, from its beginning until the machine is at rest. It lives on the caller's stack.
// step.cpp begins calls, execute.cpp runs instructions, and services.cpp has the queues, timers and all else that they
// ask for.
#pragma once

#include "runtime/vm/event_queue.h"
#include "runtime/vm/program_version.h"
#include "runtime/vm/timer_list.h"

#include <array>

namespace stateyard::vm {

// In the queue of sent events, this id marks an update that a callback asked for. Its time follows.
constexpr Word queuedUpdate = none;

struct TimerToStart {
    std::uint32_t transition;
    std::int64_t mostLeft;
};

class Step {
public:
    explicit Step(Instance& instance) : Step(instance, instance.programVersion_->host) {}
    // Logs and faults go to `host`, in place of the instance's own.
    Step(Instance& instance, const Host& host);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { instance_.running_ = outer_; }

    Outcome start() { return enter(tables_.code.entries.start); }
    // `name` is empty unless the game's name for the event differs from the program's.
    Outcome send(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    Outcome update(std::int64_t dt);
    // For a restored instance whose machine has timers that its save did not.
    Outcome startTimers(std::span<const TimerToStart> timers);

    // For calls that come from the instance's own callbacks.
    Outcome queueEvent(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    Outcome queueUpdate(std::int64_t dt);

    // Runs a condition or a formula. It gives nothing after a fault.
    std::optional<Slot> evaluate(const Code& code, std::uint32_t address);

    // While the game is told that it cannot save now. Its fault callback may well try to save too.
    bool isRefusingSave = false;

    // For the explorer, which tells points within a call apart.
    void appendEvents(std::vector<Word>& words) const;

private:
    // step.cpp
    Outcome enter(std::uint32_t address);
    bool compose(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    void report(const Fault& fault);
    void report(const FaultSite& site, double value = 0);
    // Gives whether there was none.
    bool reportAny(std::optional<Fault> fault, const FaultSite& site);

    // execute.cpp
    void execute(const Code& code, std::uint32_t address);
    template <bool isWatched>
#if defined(__GNUC__) && !defined(__clang__)
    [[gnu::optimize("no-crossjumping", "no-gcse")]] // they would merge the instructions' jumps into one again
#endif
    void
    run(const Code& code, std::uint32_t address);

    // hooks.cpp
    void callHooks(const Code& code, std::uint32_t address);
    void trace(HookCall call);
    void callBack(HookCall call);

    // services.cpp
    // These two are false after a fault.
    bool serve(const Code& code, const Instruction& instruction);
    bool callHost(const Code& code, const Instruction& instruction);
    const Cell& fieldOf(const Word* record, std::uint32_t key) const;
    Word* scratchString(std::size_t position) const;
    bool pop(EventQueue& queue);
    bool delayEvent(std::int64_t delay, std::uint32_t cancelId);
    std::int64_t popDue();
    std::optional<Fault> draw(RandomRequest request, Slot& slot);
    void appendToLog(Value value);
    std::uint32_t logLimit() const;

    void makeCurrent(const Word* record) {
        std::copy_n(record, tables_.layout.eventWords, currentEvent_);
        registers_[eventRegister].integer = record[0];
    }

    TimerList timerList() const { return {memory_ + tables_.layout.timerList, tables_.layout}; }
    Word* scratch(std::size_t offset) const { return scratch_ + offset; }

    // Left uninitialised: a call that needs none of these pays nothing for them.
    std::array<TransitionId, watchedSteps> lastTaken_;
    std::array<char, logBytes + 1> log_;
    std::array<Word, stackScratchWords> stackScratch_;
    std::array<Slot, registerCount> registers_;

    Instance& instance_;
    Step* outer_;
    const ProgramVersion& programVersion_;
    const Host& host_;
    Tracer* tracer_;
    const Tables& tables_;
    const ScratchLayout& plan_;
    Word* memory_;
    Word* scratch_;
    Word* currentEvent_;
    EventQueue raised_;
    EventQueue sent_;
    std::uint32_t lastTakenCount_ = 0;
    std::uint32_t logSize_ = 0;
    bool faulted_ = false;
};

} // namespace stateyard::vm
