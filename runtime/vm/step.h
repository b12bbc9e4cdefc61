// One call into an instance, from its beginning until the machine is at rest. It lives on the caller's stack.
// step.cpp begins calls, execute.cpp runs instructions, and services.cpp has the queues, timers and all else that they
// ask for.
#pragma once

#include "runtime/vm/activity.h"
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/event_queue.h"
#include "runtime/vm/inlining.h"
#include "runtime/vm/program_version.h"
#include "runtime/vm/timer_list.h"

#include <array>
#include <utility>

namespace stateyard::vm {

// In the queue of sent events, this id marks an update that a callback asked for. Its time follows.
constexpr Word queuedUpdate = none;

struct TimerToStart {
    std::uint32_t transition;
    std::int64_t mostLeft;
};

class Step : public Activity {
public:
    STATEYARD_ALWAYS_INLINE explicit Step(Instance& instance) : Step(instance, instance.programVersion_->host) {}
    // Logs and faults go to `host`, in place of the instance's own.
    STATEYARD_ALWAYS_INLINE Step(Instance& instance, const Host& host)
        : Activity{false}, instance_(instance), outer_(std::exchange(instance.activity_, this)),
          programVersion_(*instance.programVersion_), host_(host), tables_(programVersion_.tables),
          memory_(instance.memory_),
          scratch_(tables_.scratch.words <= stackScratchWords ? stackScratch_.data() : memory_ + tables_.layout.words),
          currentEvent_(tables_.layout.lastEvent == none ? scratch(tables_.scratch.currentEvent)
                                                         : memory_ + tables_.layout.lastEvent),
          tracer_(host_.tracer_) {
        std::memset(registers_.data(), 0, eventRegister * sizeof(Slot));
        if (tables_.layout.lastEvent == none)
            currentEvent_[0] = unknownEvent;
        registers_[eventRegister].integer = currentEvent_[0];
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { instance_.activity_ = outer_; }

    Outcome start() { return enter(tables_.code.entries.start); }
    // `name` is empty unless the game's name for the event differs from the program's.
    Outcome send(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    STATEYARD_ALWAYS_INLINE Outcome update(std::int64_t dt) {
        if ((programVersion_.slowPathReasons & (Traced | UpdatesWatched)) != 0 ||
            !passIfNoneDue(tables_.layout, memory_, dt)) [[unlikely]]
            return updateWithTimers(dt);
        registers_[dtSlot].real = toSeconds(dt);
        execute(tables_.code, tables_.code.entries.frame);
        return sent_.empty() ? outcome() : enter(tables_.code.entries.finish);
    }
    // For a restored instance whose machine has timers that its save did not.
    Outcome startTimers(std::span<const TimerToStart> timers);

    Outcome announceActiveStates();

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
    Outcome enter(std::uint32_t address) {
        execute(tables_.code, address);
        return outcome();
    }

    Outcome outcome() const {
        if (faulted_)
            return Outcome::Faulted;
        return registers_[hasTakenSlot].integer != 0 ? Outcome::Taken : Outcome::Ignored;
    }

    void execute(const Code& code, std::uint32_t address) {
        tracer_ != nullptr || !host_.callbacks_.empty() ? run<true>(code, address) : run<false>(code, address);
    }

    // step.cpp
    Outcome updateWithTimers(std::int64_t dt);
    bool compose(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    void report(const Fault& fault);
    void report(const FaultSite& site, double value = 0);
    // Gives whether there was none.
    bool reportAny(std::optional<Fault> fault, const FaultSite& site);

    // execute.cpp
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
    // These three are false after a fault.
    bool append(const Code& code, const Instruction& instruction);
    bool serve(const Code& code, const Instruction& instruction);
    bool callHost(const Code& code, const Instruction& instruction);
    STATEYARD_NEVER_INLINE void emitEvent(const Word* record) const;
    const Cell& fieldOf(const Word* record, std::uint32_t key) const;
    Word* scratchString(std::size_t position) const;
    // The scratch string that a register points at.
    Word* ownString(std::uint32_t position) const { return scratch_ + (registers_[position].string - scratch_); }
    Word* stringItem(const Instruction& in) const {
        return memory_ + in.b + registers_[in.c].integer * stringWords(tables_.layout.stringBytes);
    }
    std::int64_t decideChoice(std::uint32_t transition, const Slot* weights) const;
    bool pop(EventQueue& queue, EventRecords records);
    bool delayEvent(std::int64_t delay, std::uint32_t cancelId);
    std::int64_t popDue();
    std::optional<Fault> draw(RandomRequest request, Slot& slot);
    void appendToLog(Value value);
    std::uint32_t logLimit() const;

    void makeCurrent(std::span<const Word> record) {
        std::fill(std::ranges::copy(record, currentEvent_).out, currentEvent_ + tables_.layout.eventWords, Word{0});
        registers_[eventRegister].integer = record[0];
    }

    TimerList timerList() const { return {memory_ + tables_.layout.timerList, tables_.layout}; }
    Word* scratch(std::size_t offset) const { return scratch_ + offset; }
    EventRecords raisedRecords() const {
        return {scratch(tables_.scratch.raised), tables_.layout.raisedCapacity, tables_.layout.eventWords};
    }
    EventRecords sentRecords() const {
        return {scratch(tables_.scratch.sent), tables_.layout.sentCapacity, tables_.layout.eventWords};
    }

    // Left uninitialised: a call that needs none of these pays nothing for them.
    std::array<TransitionId, watchedSteps> lastTaken_;
    std::array<char, logBytes + 1> log_;
    std::array<Word, stackScratchWords> stackScratch_;
    std::array<Slot, registerCount> registers_;

    Instance& instance_;
    Activity* outer_;
    const ProgramVersion& programVersion_;
    const Host& host_;
    const Tables& tables_;
    Word* memory_;
    Word* scratch_;
    Word* currentEvent_;
    Tracer* tracer_;
    EventQueue raised_;
    EventQueue sent_;
    std::uint32_t lastTakenCount_ = 0;
    std::uint32_t logSize_ = 0;
    bool faulted_ = false;
};

} // namespace stateyard::vm
