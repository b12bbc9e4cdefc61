#include "core/simulate/recording.h"

#include "runtime/vm/insides.h"

namespace stateyard {
namespace {

constexpr std::size_t mostSnapshots = 1024;
constexpr std::size_t mostHappenings = 1000;

} // namespace

Recording::Recording(std::shared_ptr<const Program> program, std::vector<Command> setup, Witness& witness,
                     Vantage vantage)
    : setup_(std::move(setup)),
      simulation_(
          std::move(program), [this](const Report& report) { hear(report); }, this, std::move(vantage)),
      tape_(!setup_.empty() && std::holds_alternative<command::Restore>(setup_.back())), witness_(&witness) {
    for (const Command& command : setup_)
        simulation_.apply(command);
    noteRestoredStates();
    perform(&witness, true);
}

void Recording::add(const Command& command, Witness& witness) {
    dropFuture();
    tape_.push(command);
    perform(&witness, true);
}

void Recording::forward(Witness& witness) {
    if (!now_.isAtRest()) {
        const Moment seen = now_;
        rewindToBefore(seen.step);
        alreadySeen_ = seen.microstep;
    }
    if (nextStep_ <= tape_.lastStep())
        perform(&witness, false);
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
    tape_.cutAfter(now_.step);
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(now_.step / interval_ + 1), snapshots_.end());
    std::erase_if(happenings_, [this](const Happening& happening) { return happening.moment > now_; });
    ++edition_;
}

StepNumber Recording::lastEventfulStep() {
    const Moment before = now_;
    std::optional<StepNumber> found;
    for (StepNumber last = before.step; !found; last = last / interval_ * interval_ - 1) {
        for (rewindToBefore(last / interval_ * interval_); nextStep_ <= last;) {
            perform(nullptr, false);
            if (microsteps_ > 0 || !tape_.isRoutine(now_.step))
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

void Recording::perform(Witness* witness, bool isNew) {
    if (isNew)
        keepSnapshot();
    witness_ = witness;
    isNew_ = isNew;
    now_ = {nextStep_++};
    midway_.reset();
    microsteps_ = 0;
    clock_ = simulation_.elapsed();
    const Command* command = now_.step > 0 ? &tape_[now_.step] : nullptr;
    const bool isInput = !tape_.isRoutine(now_.step);
    if (isInput)
        remember({{now_.step, 1}, clock_, Happening::Input{}});
    if (const auto* send = std::get_if<command::Send>(command); send != nullptr && isNew) {
        if (Rehearsal rehearsal = rehearse(simulation_, *send); rehearsal.taken.empty())
            remember({{now_.step, 1},
                      clock_,
                      Happening::Ignored{instance().isFinished(), std::move(rehearsal.falseGuards)}});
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
    if (witness != nullptr)
        witness->saw({now_, simulation_.instance(), {}, {}});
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
    return witness_ != nullptr && alreadySeen_ == 0;
}

void Recording::showOthersAtRest() {
    for (std::uint32_t unit = 0; vantage() && showsOthers() && unit < vantage().world->unitCount(); ++unit) {
        if (UnitId{unit} != vantage().unit)
            witness_->sawOther(UnitId{unit}, {now_, vantage().world->instance(UnitId{unit}), {}, {}});
    }
}

void Recording::remember(Happening happening) {
    if (!isNew_)
        return;
    happenings_.push_back(std::move(happening));
    if (happenings_.size() > mostHappenings)
        happenings_.pop_front();
    ++edition_;
}

// What happens between two microsteps counts with the later one.
void Recording::hear(const Report& report) {
    if (report.other) {
        if (report.isFailure() && showsOthers())
            witness_->failed(now_, report);
        return;
    }
    const Moment moment{now_.step, microsteps_ + 1};
    if (isNew_)
        remember({moment, clock_, report});
    if (witness_ != nullptr && report.isFailure() && microsteps_ >= alreadySeen_)
        witness_->failed(moment, report);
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
        witness_->sawOther(vantage().world->unitOf(instance), {now_, instance, taken_, entered_});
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
    if (witness_ != nullptr && microsteps_ > alreadySeen_)
        witness_->saw({moment, instance, taken_, entered_});
}

} // namespace stateyard
