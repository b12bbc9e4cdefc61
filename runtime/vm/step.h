// One call into an instance, from its beginning until the machine is at rest. It lives on the caller's stack.
// macrostep.cpp takes up events and time, microstep.cpp leaves and enters states, and execute.cpp runs code.
#pragma once

#include "runtime/vm/agenda.h"
#include "runtime/vm/event_queue.h"
#include "runtime/vm/program_version.h"

#include <array>

namespace stateyard::vm {

// How many of the last steps before the limit are noted, to name an endless loop.
constexpr std::uint32_t watchedSteps = 32;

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

    Outcome start();
    // `name` is empty unless the game's name for the event differs from the program's.
    Outcome send(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    Outcome update(std::int64_t dt);
    // For a restored instance whose machine has timers that its save did not.
    Outcome startTimers(std::span<const TimerToStart> timers);

    // For calls that come from the instance's own callbacks.
    Outcome queueEvent(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    Outcome queueUpdate(std::int64_t dt);

    // Runs a condition. It is false after a fault.
    bool test(const Code& code, std::uint32_t address) { return execute(code, address) && result_.integer != 0; }
    // Runs an expression. It gives nothing after a fault.
    std::optional<Slot> evaluate(const Code& code) { return execute(code, 0) ? std::optional(result_) : std::nullopt; }

    // While the game is told that it cannot save now. Its fault callback may well try to save too.
    bool isRefusingSave = false;

    // For the explorer, which tells points within a call apart.
    void appendEvents(std::vector<Word>& words) const;

private:
    // macrostep.cpp
    bool compose(std::uint32_t event, std::string_view name, std::span<const Value> fields);
    void takeUp(const Word* record);
    void settle();
    void drainSent();
    Outcome finishCall();
    void advance(std::int64_t dt);
    void fireDue(std::uint32_t position);
    void runUpdateCode(std::uint32_t state, std::uint32_t lane);
    bool countStep();
    bool live() const { return !halted_ && memory_[Layout::status] == Running; }
    void report(const Fault& fault);

    // microstep.cpp
    template <typename Candidates>
    void selectBy(Range lanes, Candidates firstEnabled);
    void selectFor(std::uint32_t event);
    void selectEventless();
    bool guardHolds(std::uint32_t transition);
    void choose(std::uint32_t transition);
    void removeConflicts();
    std::uint32_t domainOf(const Transition& transition) const;
    template <typename Visit>
    void forEachRemembered(std::uint32_t history, Visit visit) const;
    void widenToTarget(std::uint32_t target, std::uint32_t& first, std::uint32_t& last) const;
    void microstep();
    void enterMachine();
    void recordHistoryBelow(std::uint32_t domain);
    void exitBelow(std::uint32_t domain);
    void exit(std::uint32_t state);
    void aimAt(std::uint32_t target, std::uint32_t domain);
    std::uint32_t goalInside(std::uint32_t state) const;
    void enterBelow(std::uint32_t state);
    void runAction(std::uint32_t transition);
    void enter(std::uint32_t state);
    void startTimer(std::uint32_t transition, std::int64_t mostLeft = std::numeric_limits<std::int64_t>::max());
    void signalDone(std::uint32_t finalState);

    // execute.cpp
    bool run(std::uint32_t address) { return address == none || execute(tables_.code, address); }
    bool execute(const Code& code, std::uint32_t address);
    std::optional<Fault> perform(const Instruction& instruction, Slot*& top);
    Word* scratchString(std::size_t position) const;
    const Word* eventName() const;
    std::optional<Fault> loadField(std::uint32_t key, Slot& slot) const;
    std::optional<Fault> callHost(const Instruction& instruction, Slot*& top);
    std::optional<Fault> enqueue(EventQueue& queue, const Word* record);
    std::optional<Fault> sendLater(double seconds, std::uint32_t cancelId);
    std::optional<Fault> draw(RandomRequest request, Slot& slot);
    void appendToLog(Value value);
    std::uint32_t logLimit() const;

    const Host::StateCallbacks* callbacksOf(std::uint32_t state) const {
        const std::uint32_t id = host_.callbacks_.empty() ? none : indexOf(tables_.stateId(state));
        return id < host_.callbacks_.size() ? &host_.callbacks_[id] : nullptr;
    }
    Agenda agenda() const { return {memory_ + tables_.layout.agenda, tables_.layout}; }
    Word* scratch(std::size_t offset) const { return workspace_ + offset; }

    // Left uninitialised: a call that needs none of these pays nothing for them.
    std::array<TransitionId, watchedSteps> lastTaken_;
    std::array<char, logBytes + 1> log_;
    std::array<Word, stackWorkspaceWords> stackWorkspace_;

    Instance& instance_;
    Step* outer_;
    const ProgramVersion& programVersion_;
    const Host& host_;
    Tracer* tracer_;
    const Tables& tables_;
    const Workspace& plan_;
    Word* memory_;
    Word* lanes_;
    Word* workspace_;
    Word* currentEvent_;
    Word* goals_; // for each lane, the deepest state that this microstep is bound to enter
    Word* selected_;
    Word* domains_;
    std::uint32_t selectedCount_ = 0;
    EventQueue raised_;
    EventQueue sent_;
    std::uint32_t steps_ = 0; // since time last passed
    std::uint32_t lastTakenCount_ = 0;
    std::uint32_t logSize_ = 0;
    double dt_ = 0;
    Slot result_{};
    bool taken_ = false;
    bool faulted_ = false;
    bool halted_ = false;
};

} // namespace stateyard::vm
