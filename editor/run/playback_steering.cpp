// What the designer can do to a run.
#include "core/simulate/pending_triggers.h"
#include "editor/run/narration.h"
#include "editor/run/playback.h"
#include "editor/style/qt_text.h"
#include "runtime/vm/access.h"

namespace stateyard {
namespace {

// How long Step waits for update code to make something happen.
constexpr std::chrono::seconds stepPatience(10);
constexpr std::size_t triesOnAClick = 4096;
constexpr std::size_t triesForAHint = 40;
constexpr std::size_t mostHints = 200;

std::optional<std::chrono::nanoseconds> timeLeft(const Instance& instance, TransitionId transition) {
    for (const RunningTimer& timer : runningTimers(instance)) {
        if (const auto* owner = std::get_if<TransitionId>(&timer.owner); owner != nullptr && *owner == transition)
            return timer.left;
    }
    return std::nullopt;
}

} // namespace

bool Playback::canBeSteered() {
    if (errand_ && errand_->repeatsThePast()) {
        emit document_.remarked("The run is still being replayed.");
        return false;
    }
    errand_.reset();
    return recording_.has_value();
}

bool Playback::run() {
    lastStride_ = Stride::Event;
    if (mode_ == Mode::Stopped)
        return start(Mode::Running, hasSurroundings());
    if (!canBeSteered())
        return true;
    beginMove(false);
    if (!recording_->now().isAtRest())
        recording_->forward(*this);
    if (!halt_) {
        if (isLive())
            rejoinGame();
        recording_->dropFuture();
        setMode(Mode::Running);
    }
    endMove();
    return true;
}

bool Playback::runAlone() {
    lastStride_ = Stride::Event;
    return start(Mode::Running, false);
}

bool Playback::open(const Script& script) {
    lastStride_ = Stride::Event;
    if (!start(Mode::Paused, false))
        return false;
    record(script.setup, Errand{Errand::Goal::FirstFailure, {script.steps.begin(), script.steps.end()}});
    return true;
}

bool Playback::play(const Script& script, StepNumber from) {
    lastStride_ = Stride::Event;
    return start(Mode::Paused, false) &&
           record(script.setup, Errand{.goal = Errand::Goal::Place,
                                       .commands = {script.steps.begin(), script.steps.end()},
                                       .place = {from},
                                       .replaysOn = true});
}

void Playback::pause() {
    if (errand_ && !errand_->repeatsThePast())
        errand_.reset();
    if (isPlaying())
        setMode(Mode::Paused);
}

void Playback::reset() {
    if (mode_ != Mode::Stopped && !isUpToTheGame("Starting over"))
        start(mode_ == Mode::Paused ? Mode::Paused : Mode::Running, wantsWorld_);
}

void Playback::stop() {
    leaveFeed();
    ticker_.stop();
    errand_.reset();
    halt_.reset();
    recording_.reset();
    trail_ = {};
    lastStride_ = Stride::Event;
    emit versionChanged();
    setMode(Mode::Stopped);
    emit jumped();
    emit advanced();
}

void Playback::replay() {
    if (!canBeSteered())
        return;
    if (recording_->now() == recording_->end())
        goTo({});
    halt_.reset();
    keepsUp_ = false;
    setMode(Mode::Replaying);
    emit advanced();
}

bool Playback::step(Stride stride) {
    lastStride_ = stride;
    if (mode_ == Mode::Stopped)
        return start(Mode::Paused, hasSurroundings());
    if (!canBeSteered())
        return true;
    pause();
    keepsUp_ = false;
    trail_.restartAt(recording_->instance());
    beginMove(stride == Stride::Microstep);
    const vm::Tables& tables = vm::tablesOf(*version_->program);
    // A unit that has fallen has no next event, and its world goes on.
    const bool byFrame =
        (stride == Stride::Microstep && everyFrameCounts()) || (isInWorld() && recording_->instance().isFinished());
    while (recording_->now() != recording_->end()) {
        recording_->forward(*this);
        if (halt_ || sawMicrostep_ || byFrame || !recording_->inputLog().isRoutine(recording_->now().step)) {
            endMove();
            return true;
        }
    }
    if (isLive()) {
        awaitTransition();
        return true;
    }
    const Instance& instance = recording_->instance();
    std::optional<std::chrono::nanoseconds> wait = instance.nextDeadline();
    if (!wait && !recording_->isOver() && (everyFrameCounts() || tables.hasEventless))
        wait = everyFrameCounts() ? std::chrono::nanoseconds(stepPatience) : frame;
    if (wait)
        pass(byFrame ? frame : *wait, Errand::Goal::SomethingHappened);
    else
        endMove();
    if (!instance.nextDeadline() && !sawMicrostep_ && !everyFrameCounts())
        emit document_.remarked(instance.isFinished() ? "The machine has finished."
                                                      : "Nothing more happens until an event is sent.");
    return true;
}

void Playback::skipToTimer() {
    if (isUpToTheGame("Time") || !canBeSteered())
        return;
    const auto wait = recording_->simulation().instance().nextDeadline();
    if (!wait) {
        emit document_.remarked("No timer is running.");
        return;
    }
    if (mode_ == Mode::Replaying)
        setMode(Mode::Running);
    beginMove(false);
    pass(*wait, Errand::Goal::TimePassed);
}

void Playback::stepBack(Stride stride) {
    if (!canBeSteered())
        return;
    lastStride_ = stride;
    const bool byMicrostep = stride == Stride::Microstep;
    if (!byMicrostep || !everyFrameCounts())
        recording_->goTo(std::min(recording_->now(), Moment{recording_->lastEventfulStep()}));
    const Moment now = recording_->now();
    const std::uint32_t done = std::min(now.microstep, recording_->microsteps());
    if (byMicrostep && done > 1)
        goTo({now.step, done - 1});
    else
        goTo(now.step > 0 ? Moment{now.step - 1} : now);
}

void Playback::goTo(Moment moment) {
    if (!canBeSteered())
        return;
    halt_.reset();
    recording_->goTo(moment);
    keepsUp_ = recording_->now() == recording_->end();
    awaitsTransition_ = false;
    stopsAtMicrostep_ = false;
    setMode(Mode::Paused);
    land();
}

void Playback::setSpeed(double speed) {
    speed_ = speed;
    owed_ = {};
    emit modeChanged();
}

void Playback::reseed(std::uint64_t seed) {
    seed_ = seed;
    Script whole = wholeScript();
    std::erase_if(whole.setup, [](const Command& command) { return std::holds_alternative<command::Seed>(command); });
    whole.setup.insert(whole.setup.begin(), command::Seed{seed});
    record(whole.setup, Errand{Errand::Goal::Place, {whole.steps.begin(), whole.steps.end()}, place()});
}

void Playback::apply(const Command& command) {
    if (isInWorld())
        emit document_.remarked("Here the world gives the inputs. To give your own, choose Run > Run alone.");
    if (isInWorld() || !canBeSteered())
        return;
    if (mode_ == Mode::Replaying)
        setMode(Mode::Running);
    if (isLive()) {
        rejoinGame();
        feed_->give(command);
        return;
    }
    if (!recording_->now().isAtRest())
        trail_.restartAt(recording_->simulation().instance());
    if (const auto* send = std::get_if<command::Send>(&command)) {
        const DryRunResult rehearsal = dryRun(*send);
        const RunEvent::Ignored why{recording_->simulation().instance().isFinished(), rehearsal.falseGuards};
        emit document_.remarked(rehearsal.taken.empty()
                                    ? toQt(send->event + " did nothing: " + whyIgnored(*version_, send->event, why))
                                    : "");
    }
    beginMove(mode_ == Mode::Paused && lastStride_ == Stride::Microstep);
    recording_->add(command, *this);
    endMove();
}

DryRunResult Playback::dryRun(const command::Send& send) {
    return stateyard::dryRun(recording_->simulation(), send);
}

Literal Playback::nextResult(FunctionId function) {
    return recording_->simulation().nextResult(function);
}

std::vector<TransitionHandle> Playback::readyTransitions() {
    std::vector<TransitionHandle> ready;
    if (!recording_ || errand_)
        return ready;
    Simulation& simulation = recording_->simulation();
    const vm::Tables& tables = vm::tablesOf(*version_->program);
    std::size_t tried = 0;
    for (std::uint32_t position = 0; position < tables.transitions.size() && tried < mostHints; ++position) {
        const TransitionId transition{position};
        if (!simulation.instance().isActive(version_->program->source(transition)))
            continue;
        ++tried;
        const auto send = isInWorld() ? std::nullopt : findEventForTransition(simulation, transition, triesForAHint);
        if (send ? std::ranges::count(dryRun(*send).taken, transition) > 0
                 : timeLeft(simulation.instance(), transition).has_value())
            ready.push_back(version_->sources[transition]);
    }
    return ready;
}

bool Playback::take(TransitionHandle transition) {
    const auto id = recording_ ? version_->idOf(transition) : std::nullopt;
    if (!id || !recording_->simulation().instance().isActive(version_->program->source(*id)) || !canBeSteered())
        return false;
    if (const auto left = timeLeft(recording_->simulation().instance(), *id)) {
        if (isUpToTheGame("Time"))
            return false;
        beginMove(false);
        pass(*left, Errand::Goal::TimePassed);
        return true;
    }
    const auto send = isInWorld() ? std::nullopt : findEventForTransition(recording_->simulation(), *id, triesOnAClick);
    if (!send)
        return false;
    const DryRunResult rehearsal = dryRun(*send);
    if (std::ranges::count(rehearsal.taken, *id) > 0) {
        apply(*send);
        return true;
    }
    const auto guard = std::ranges::find(rehearsal.falseGuards, *id, &FalseGuard::transition);
    if (guard != rehearsal.falseGuards.end())
        emit document_.remarked("It cannot be taken now: " + toQt(describeFalseGuard(*version_, *guard)));
    else if (!rehearsal.taken.empty())
        emit document_.remarked("Another transition comes first: " +
                                toQt(describeTransition(*version_, rehearsal.taken.front())));
    return false;
}

} // namespace stateyard
