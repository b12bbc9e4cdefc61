#include "core/simulate/recording.h"

#include "runtime/vm/private_access.h"

namespace stateyard::simulate {
namespace {

constexpr std::size_t mostSnapshots = 1024;
constexpr std::size_t mostHappenings = 1000;

} // namespace

Recording::Recording(std::shared_ptr<const Program> program, std::vector<Command> setup, RunObserver& observer,
                     WatchedUnit watchedUnit)
    : setup_(std::move(setup)),
      simulation_(
          std::move(program), [this](const Report& report) { onReport(report); }, this, std::move(watchedUnit)),
      inputLog_(!setup_.empty() && std::holds_alternative<command::Restore>(setup_.back())), observer_(&observer) {
    for (const Command& command : setup_)
        simulation_.apply(command);
    noteRestoredStates();
    perform(&observer, true);
}

void Recording::add(const Command& command, RunObserver& observer) {
    dropFuture();
    inputLog_.push(command);
    perform(&observer, true);
}

void Recording::forward(RunObserver& observer) {
    if (!now_.isAtRest()) {
        const Moment seen = now_;
        rewindToBefore(seen.step);
        alreadySeen_ = seen.microstep;
    }
    if (nextStep_ <= inputLog_.lastStep())
        perform(&observer, false);
}

void Recording::goTo(Moment moment) {
    moment = std::min(moment, end());
    if (moment == now_)
        return;
    rewindToBefore(moment.step);
    wanted_ = std::max(moment.microstep, 1U);
    perform(nullptr, false);
}

void Recording::dropFuture() {
    midway_.reset();
    now_ = {now_.step};
    if (now_ == end())
        return;
    timeline_.cutAfter(now_.step);
    inputLog_.cutAfter(now_.step);
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(now_.step / interval_ + 1), snapshots_.end());
    std::erase_if(runEvents_, [this](const RunEvent& runEvent) { return runEvent.moment > now_; });
    ++revision_;
}

StepNumber Recording::lastEventfulStep() {
    const Moment before = now_;
    std::optional<StepNumber> found;
    for (StepNumber last = before.step; !found; last = last / interval_ * interval_ - 1) {
        for (rewindToBefore(last / interval_ * interval_); nextStep_ <= last;) {
            perform(nullptr, false);
            if (microsteps_ > 0 || !inputLog_.isRoutine(now_.step))
                found = now_.step;
        }
    }
    goTo(before);
    return *found;
}

void Recording::rewindToBefore(StepNumber step) {
    const StepNumber nearest = step / interval_ * interval_;
    if (nextStep_ > step || nextStep_ < nearest) {
        simulation_.restore(snapshots_[step / interval_]);
        nextStep_ = nearest;
    }
    while (nextStep_ < step)
        perform(nullptr, false);
}

void Recording::keepSnapshot() {
    if (nextStep_ % interval_ != 0)
        return;
    snapshots_.push_back(simulation_.snapshot());
    if (snapshots_.size() <= mostSnapshots)
        return;
    for (std::size_t position = 2; position < snapshots_.size(); position += 2)
        snapshots_[position / 2] = std::move(snapshots_[position]);
    snapshots_.erase(snapshots_.begin() + mostSnapshots / 2 + 1, snapshots_.end());
    interval_ *= 2;
}

void Recording::perform(RunObserver* observer, bool isNew) {
    if (isNew)
        keepSnapshot();
    observer_ = observer;
    isNew_ = isNew;
    now_ = {nextStep_++};
    midway_.reset();
    microsteps_ = 0;
    clock_ = simulation_.elapsed();
    const Command* command = now_.step > 0 ? &inputLog_[now_.step] : nullptr;
    const bool isInput = !inputLog_.isRoutine(now_.step);
    if (isInput)
        remember({{now_.step, 1}, clock_, RunEvent::Input{}});
    if (const auto* send = std::get_if<command::Send>(command); send != nullptr && isNew) {
        if (DryRunResult dryRunResult = dryRun(simulation_, *send); dryRunResult.taken.empty())
            remember({{now_.step, 1},
                      clock_,
                      RunEvent::Ignored{instance().isFinished(), std::move(dryRunResult.falseGuards)}});
    }
    if (command != nullptr)
        simulation_.apply(*command);
    else
        simulation_.start();
    if (isNew && std::get_if<command::Restore>(command) != nullptr)
        noteRestoredStates();

    const bool changesNothing =
        std::get_if<command::Expect>(command) != nullptr || std::get_if<command::ExpectState>(command) != nullptr;
    if (isNew)
        timeline_.note(now_, simulation_.elapsed(), isInput && microsteps_ == 0 && !changesNothing);
    if (observer != nullptr)
        observer->onStep({now_, simulation_.instance(), {}, {}});
    showOthersAtRest();
    if (wanted_ < microsteps_)
        now_.microstep = wanted_;
    else
        midway_.reset();
    wanted_ = Moment::atRest;
    alreadySeen_ = 0;
}

// They were never entered, but need their rows in the timeline.
void Recording::noteRestoredStates() {
    for (const StateId leaf : simulation_.instance().activeLeaves()) {
        for (std::uint32_t state = indexOf(leaf); state != 0;)
            timeline_.noteEntered(StateId{state = vm::tablesOf(program()).states[state].parent});
    }
}

// Going on from the middle of a step must not stop again for a unit that came earlier in it.
bool Recording::showsOthers() const {
    return observer_ != nullptr && alreadySeen_ == 0;
}

void Recording::showOthersAtRest() {
    for (std::uint32_t unit = 0; watchedUnit() && showsOthers() && unit < watchedUnit().world->unitCount(); ++unit) {
        if (UnitId{unit} != watchedUnit().unit)
            observer_->onOtherUnitStep(UnitId{unit}, {now_, watchedUnit().world->instance(UnitId{unit}), {}, {}});
    }
}

void Recording::remember(RunEvent runEvent) {
    if (!isNew_)
        return;
    runEvents_.push_back(std::move(runEvent));
    if (runEvents_.size() > mostHappenings)
        runEvents_.pop_front();
    ++revision_;
}

// What happens between two microsteps counts with the later one.
void Recording::onReport(const Report& report) {
    if (report.other) {
        if (report.isFailure() && showsOthers())
            observer_->failed(now_, report);
        return;
    }
    const Moment moment{now_.step, microsteps_ + 1};
    if (isNew_)
        remember({moment, clock_, report});
    if (observer_ != nullptr && report.isFailure() && microsteps_ >= alreadySeen_)
        observer_->failed(moment, report);
}

void Recording::timePassed(const Instance& instance, std::chrono::nanoseconds time) {
    if (isWatched(instance))
        clock_ += std::min(time, std::chrono::nanoseconds::max() - clock_);
}

void Recording::transitionTaken(const Instance& instance, TransitionId transition) {
    taken_.push_back(transition);
    if (isWatched(instance))
        remember({{now_.step, microsteps_ + 1}, clock_, transition});
}

void Recording::stateEntered(const Instance& instance, StateId state) {
    entered_.push_back(state);
    if (isNew_ && isWatched(instance))
        timeline_.noteEntered(state);
}

void Recording::microstepEnded(const Instance& instance) {
    if (isWatched(instance))
        endOwnMicrostep(instance);
    else if (showsOthers())
        observer_->onOtherUnitStep(watchedUnit().world->unitOf(instance), {now_, instance, taken_, entered_});
    taken_.clear();
    entered_.clear();
}

void Recording::endOwnMicrostep(const Instance& instance) {
    const Moment moment{now_.step, ++microsteps_};
    if (microsteps_ == wanted_) {
        midway_ = instance;
        midwayTime_ = clock_;
    }
    if (isNew_)
        timeline_.note(moment, clock_, true);
    if (observer_ != nullptr && microsteps_ > alreadySeen_)
        observer_->onStep({moment, instance, taken_, entered_});
}

} // namespace stateyard::simulate
