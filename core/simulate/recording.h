// A run that can be gone back into. It keeps the inputs and a bounded number of snapshots, and works out any moment
// again from those.
#pragma once

#include "core/simulate/dry_run.h"
#include "core/simulate/timeline.h"
#include "stateyard/tracer.h"

namespace stateyard::simulate {

// How a run began, and all that was done to it.
struct RunInputs {
    std::vector<Command> setup{}; // before the start
    std::vector<Command> steps{};
};

// The machine after a microstep, or at rest.
struct StepView {
    Moment moment;
    const Instance& instance;
    std::span<const TransitionId> taken;
    std::span<const StateId> entered;
};

class RunObserver {
public:
    virtual ~RunObserver() = default;
    virtual void onStep(const StepView&) {}
    // What a unit of the world did that is not the watched one. Only the step of its moment counts.
    virtual void onOtherUnitStep(UnitId, const StepView&) {}
    virtual void failed(Moment, const Report&) {}
};

struct RunEvent {
    // The step's command, or the start.
    struct Input {};
    struct Ignored {
        bool finished = false;
        std::vector<FalseGuard> falseGuards;
    };

    Moment moment;
    std::chrono::nanoseconds time{};
    std::variant<Input, TransitionId, Report, Ignored> what;
};

class Recording final : private Tracer {
public:
    // Starts the machine. A setup that ends by restoring a saved game marks the run as a game's.
    Recording(std::shared_ptr<const Program> program, std::vector<Command> setup, RunObserver& observer,
              WatchedUnit watchedUnit = {});

    const Program& program() const { return simulation_.program(); }
    const std::vector<Command>& setup() const { return setup_; }
    const WatchedUnit& watchedUnit() const { return simulation_.watchedUnit(); }
    // At the present moment, the machine has finished or its world has come to an end.
    bool isOver() const { return watchedUnit() ? simulation_.isOver() : instance().isFinished(); }
    const InputLog& inputLog() const { return inputLog_; }
    const Timeline& timeline() const { return timeline_; }
    // The latest, up to the end of the run. `revision` differs whenever they do.
    const std::deque<RunEvent>& runEvents() const { return runEvents_; }
    std::uint64_t revision() const { return revision_; }

    Moment now() const { return now_; }
    Moment end() const { return {inputLog_.lastStep()}; }
    // How many the present step has in all.
    std::uint32_t microsteps() const { return microsteps_; }
    const Instance& instance() const { return midway_ ? *midway_ : simulation_.instance(); }
    std::chrono::nanoseconds time() const { return midway_ ? midwayTime_ : simulation_.elapsed(); }
    // At rest after the present step. For dry runs, which leave it as it is.
    Simulation& simulation() { return simulation_; }

    // Carries on from the end of the present step, in place of whatever came after it. A wait must be one update.
    void add(const Command& command, RunObserver& observer);
    // To the end of the present step, or from there through the next one recorded.
    void forward(RunObserver& observer);
    // A step's last microstep counts as its end.
    void goTo(Moment moment);
    void dropFuture();
    // The last step up to the present one that is more than an update in which no transition was taken.
    StepNumber lastEventfulStep();

private:
    void timePassed(const Instance& instance, std::chrono::nanoseconds time) override;
    void transitionTaken(const Instance& instance, TransitionId transition) override;
    void stateEntered(const Instance& instance, StateId state) override;
    void microstepEnded(const Instance& instance) override;

    bool isWatched(const Instance& instance) const { return !watchedUnit() || &instance == &simulation_.instance(); }
    bool showsOthers() const;
    void showOthersAtRest();
    void endOwnMicrostep(const Instance& instance);
    void onReport(const Report& report);
    void remember(RunEvent runEvent);
    void rewindToBefore(StepNumber step);
    void perform(RunObserver* observer, bool isNew);
    void keepSnapshot();
    void noteRestoredStates();

    std::vector<Command> setup_;
    Simulation simulation_;
    InputLog inputLog_;
    Timeline timeline_{simulation_, inputLog_};
    std::deque<RunEvent> runEvents_;
    std::uint64_t revision_ = 0;
    std::vector<Simulation::Snapshot> snapshots_; // ahead of each step that is a multiple of the interval
    StepNumber interval_ = 16;

    Moment now_;
    StepNumber nextStep_ = 0; // for the simulation
    std::optional<Instance> midway_;
    std::chrono::nanoseconds midwayTime_{};

    // Of the step last performed.
    RunObserver* observer_ = nullptr;
    bool isNew_ = true;
    std::uint32_t microsteps_ = 0;
    std::uint32_t alreadySeen_ = 0;
    std::uint32_t wanted_ = Moment::atRest;
    std::chrono::nanoseconds clock_{};
    std::vector<TransitionId> taken_;
    std::vector<StateId> entered_;
};

} // namespace stateyard::simulate
