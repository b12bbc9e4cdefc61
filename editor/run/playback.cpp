#include "editor/run/playback.h"

#include "core/simulate/script_migration.h"
#include "editor/run/log_text.h"

namespace stateyard::run {
namespace {

using simulate::Command;

// Most fast-forwards end within this, so the user never sees one under way.
constexpr std::chrono::milliseconds workAtOnce(40);
// A longer run is replayed only when typing pauses.
constexpr simulate::StepNumber maxStepsAtEachKey = 20'000;

} // namespace

Playback::Playback(document::Document& document) : document_(document) {
    ticker_.setInterval(std::chrono::milliseconds(16));
    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this, &Playback::tick);
    connect(&document, &document::Document::checked, this, [this] {
        if (!recording_ || isLive() || document_.lastGoodProgram() == version_->program)
            emit advanced();
        else if (std::max(recording_->end(), position()).step > maxStepsAtEachKey)
            followSoon_.start();
        else
            followEdit();
    });
    connect(&debugSettings_, &DebugSettings::changed, this, &Playback::rearmBreakpoints);
}

std::uint64_t Playback::seed() const {
    std::uint64_t seed = 0;
    for (const Command& command : recording_->setup()) {
        if (const auto* given = std::get_if<simulate::command::Seed>(&command))
            seed = given->seed;
    }
    return seed;
}

simulate::RunInputs Playback::wholeScript() const {
    simulate::RunInputs whole{recording_->setup(), recording_->inputLog().commands(0, recording_->end().step)};
    if (fastForward_ && fastForward_->repeatsThePast())
        whole.steps.insert(whole.steps.end(), fastForward_->commands.begin(), fastForward_->commands.end());
    return whole;
}

simulate::Moment Playback::position() const {
    return fastForward_ && fastForward_->goal == FastForward::Goal::Target ? fastForward_->target : recording_->now();
}

void Playback::useVersion(const Machine& machine, const compile::Compilation& compilation) {
    recording_.reset();
    if (version_)
        debugSettings_.follow(simulate::Renames(version_->machine, *version_->program, machine));
    version_.emplace(machine, compilation);
}

void Playback::followRenames() {
    if (!recording_ && document_.compilation().program)
        useVersion(document_.machine(), document_.compilation());
}

bool Playback::start(Mode mode, bool inWorld, std::optional<FastForward> past) {
    if (isLive())
        stop();
    if (document_.compilation().program)
        useVersion(document_.machine(), document_.compilation());
    else if (mode_ == Mode::Stopped)
        return document_.requireNoErrors();
    mode_ = mode;
    wasRunningAtFinish_ = false;
    wantsWorld_ = inWorld;
    if (!record(seed_ == 0 ? std::vector<Command>() : std::vector<Command>{simulate::command::Seed{seed_}},
                std::move(past)))
        return false;
    clock_.start();
    ticker_.start();
    emit started();
    emit modeChanged();
    return true;
}

void Playback::follow(LiveSource& source, const MachineVersion& version, const simulate::command::Restore& first,
                      bool isPaused) {
    useVersion(version.machine, {version.program, {}, version.sources, false, version.ownEvents});
    const bool wasLive = std::exchange(live_, {&source, LiveFollower::Mode::On}).source != nullptr;
    mode_ = isPaused ? Mode::Paused : Mode::Running;
    wantsWorld_ = false;
    lastStepSize_ = StepSize::Event;
    record({first}, std::nullopt);
    clock_.start();
    ticker_.start();
    if (!wasLive)
        emit started();
    emit modeChanged();
}

bool Playback::record(std::vector<Command> setup, std::optional<FastForward> past) {
    followSoon_.stop();
    simulate::WatchedUnit watchedUnit = wantsWorld_ && hasWorld()
                                            ? worldProvider_->createWorld(*this, version_->program, past.has_value())
                                            : simulate::WatchedUnit();
    if (wantsWorld_ && !watchedUnit) {
        stop();
        return false;
    }
    fastForward_ = std::move(past);
    clock_.dropBacklog();
    beginMove(mode_ == Mode::Paused && lastStepSize_ == StepSize::Microstep);
    if (fastForward_)
        detector_.stopAt = StopDetector::StopAt::Failure;
    const Host host(version_->program);
    const Instance unstarted(host);
    detector_.animation.restartAt(unstarted);
    detector_.arm(*version_, debugSettings_, unstarted, watchedUnit, worldProvider_);
    recording_.emplace(version_->program, std::move(setup), detector_, std::move(watchedUnit));
    if (recording_->inputLog().isFromGame())
        detector_.animation.restartAt(recording_->instance());
    emit versionChanged();
    emit jumped();
    if (fastForward_)
        runFastForward(workAtOnce);
    else
        endMove();
    return true;
}

void Playback::setShownUse(const std::vector<StateHandle>& uses) {
    if (std::exchange(shownUse_, uses) == uses)
        return;
    emit shownUseChanged();
    emit advanced();
}

std::optional<compose::ScopeId> Playback::shownUse() const {
    const bool hasUses = recording_ && version_->sources.expansion;
    return hasUses && !shownUse_.empty() ? version_->sources.expansion->scopeAt(shownUse_) : std::nullopt;
}

void Playback::rearmBreakpoints() {
    if (recording_)
        detector_.arm(*version_, debugSettings_, recording_->instance(), recording_->watchedUnit(), worldProvider_);
}

void Playback::takeOver(const Playback& other) {
    clock_.speed = other.speed();
    lastStepSize_ = StepSize::Event;
    const simulate::StepNumber step = other.position().step;
    std::optional<FastForward> past;
    // A step in which this unit stopped the run is taken once more, and stops again, now at the very microstep.
    if (!other.stopReason() || !other.stopReason()->other)
        past = FastForward::toMoment(other.wholeScript().steps, {step});
    else if (step > 0)
        past = FastForward::toMoment(other.wholeScript().steps, {step - 1}, FastForward::Then::Step);
    start(other.wasRunningAtFinish_ ? Mode::Running : other.mode_, true, std::move(past));
}

void Playback::followEdit() {
    if (document_.isPreviewing())
        return followSoon_.start();
    // Asking for the compilation can check the machine, which comes back here.
    const std::shared_ptr<const Program> program = document_.compilation().program;
    if (!recording_ || isLive() || !program || program == version_->program)
        return;
    if (wasRunningAtFinish_)
        setMode(Mode::Running);
    const simulate::Moment kept = position();
    const simulate::Renames renames(version_->machine, *version_->program, document_.machine());
    simulate::MigratedScript carried = simulate::migrateScript(wholeScript(), *version_->program, renames, *program);
    useVersion(document_.machine(), document_.compilation());
    if (carried.shelved > 0)
        document_.showMessage(QString("The run continues without %1 of its inputs, which no longer fit the machine.")
                                  .arg(carried.shelved));
    record(std::move(carried.script.setup), FastForward::toMoment(carried.script.steps, kept));
}

void Playback::setMode(Mode mode) {
    wasRunningAtFinish_ = false;
    clock_.dropBacklog();
    if (isLive())
        live_.source->setPaused(mode != Mode::Running);
    if (std::exchange(mode_, mode) != mode)
        emit modeChanged();
}

void Playback::beginMove(bool byMicrostep) {
    detector_.beginMove(byMicrostep ? StopDetector::StopAt::Microstep : StopDetector::StopAt::Breakpoint);
}

void Playback::endMove() {
    if (const std::optional<StopReason>& reason = detector_.reason) {
        fastForward_.reset();
        live_.mode = LiveFollower::Mode::Off;
        recording_->goTo(reason->moment);
        rearmBreakpoints();
        if (reason->cause == StopReason::Cause::Failure || isInWorld() || isLive())
            detector_.animation.restartAt(recording_->instance());
        if (reason->other)
            emit stoppedByOtherUnit(*reason->other);
        else if (reason->cause == StopReason::Cause::Breakpoint)
            document_.showMessage("Breakpoint: " + reason->text);
        if (reason->place && isOnDiagram(reason->place->place.element))
            document_.revealInUse({reason->place->uses, {reason->place->place.element}});
        setMode(Mode::Paused);
    } else if (mode_ == Mode::Running && hasFinished()) {
        setMode(Mode::Paused);
        wasRunningAtFinish_ = true;
    }
    emit advanced();
}

bool Playback::hasFinished() const {
    return recording_ && !isLive() && !fastForward_ && recording_->now().isAtRest() && recording_->isOver();
}

void Playback::afterJump() {
    detector_.animation.restartAt(recording_->instance());
    rearmBreakpoints();
    emit jumped();
    emit advanced();
}

void Playback::runFastForward(std::chrono::milliseconds allowed) {
    if (!fastForward_->advance(*recording_, detector_, allowed)) {
        emit advanced();
        return;
    }
    const FastForward done = *std::exchange(fastForward_, std::nullopt);
    if (done.goal == FastForward::Goal::Target) {
        // The user's place in the run counts for more than an error on the way to it.
        if (const auto failure = std::exchange(detector_.reason, std::nullopt);
            failure && failure->moment <= done.target)
            document_.showMessage("An error happened earlier in this run: " + failure->text);
        recording_->goTo(done.target);
        if (done.then == FastForward::Then::Replay)
            setMode(Mode::Replaying);
    } else if (done.goal == FastForward::Goal::FirstFailure) {
        recording_->goTo(stopReason() ? stopReason()->moment : simulate::Moment());
        setMode(stopReason() ? Mode::Paused : Mode::Replaying);
    }
    if (done.repeatsThePast()) {
        detector_.stopAt = StopDetector::StopAt::Breakpoint;
        afterJump();
    }
    if (done.then == FastForward::Then::Step)
        recording_->forward(detector_);
    endMove();
}

void Playback::tick() {
    const std::chrono::nanoseconds passed = clock_.tick();
    // A unit of a world seldom rests, and the marker would never catch up with it.
    const bool moved =
        detector_.animation.advance(passed * std::clamp(speed(), 0.25, 4.0) * (isInWorld() || isLive() ? 5 : 1));
    if (fastForward_) {
        runFastForward(workPerFrame);
    } else if (mode_ == Mode::Replaying || (mode_ == Mode::Running && !isLive() && !recording_->isOver())) {
        beginMove(false);
        clock_.advance(*recording_, detector_, passed, mode_ == Mode::Running);
        if (mode_ == Mode::Replaying && recording_->now() == recording_->end())
            setMode(Mode::Paused);
        endMove();
    } else if (live_.catchUp(*recording_, detector_)) {
        endMove();
    } else if (moved) {
        emit advanced();
    }
}

bool Playback::takeControl() {
    if (fastForward_ && fastForward_->repeatsThePast()) {
        document_.showMessage("The run is still being replayed.");
        return false;
    }
    fastForward_.reset();
    return recording_.has_value();
}

bool Playback::refuseIfLive(const QString& what) {
    if (isLive())
        document_.showMessage("Only the game can " + what + ". To try it here, press Stop and then Run.");
    return isLive();
}

void Playback::rejoinGame() {
    if (!recording_->now().isAtRest() || recording_->now() != recording_->end()) {
        recording_->goTo(recording_->end());
        afterJump();
    }
    beginMove(false);
    live_.mode = LiveFollower::Mode::On;
}

bool Playback::run() {
    lastStepSize_ = StepSize::Event;
    if (mode_ == Mode::Stopped)
        return start(Mode::Running, hasWorld());
    if (hasFinished())
        return start(Mode::Running, wantsWorld_);
    if (!takeControl())
        return true;
    beginMove(false);
    if (!recording_->now().isAtRest())
        recording_->forward(detector_);
    if (!stopReason()) {
        if (isLive())
            rejoinGame();
        recording_->dropFuture();
        setMode(Mode::Running);
    }
    endMove();
    return true;
}

bool Playback::runAlone() {
    lastStepSize_ = StepSize::Event;
    return start(Mode::Running, false);
}

bool Playback::open(const simulate::RunInputs& script) {
    lastStepSize_ = StepSize::Event;
    return start(Mode::Paused, false) && record(script.setup, FastForward{FastForward::Goal::FirstFailure,
                                                                          {script.steps.begin(), script.steps.end()}});
}

bool Playback::play(const simulate::RunInputs& script, simulate::StepNumber from) {
    lastStepSize_ = StepSize::Event;
    return start(Mode::Paused, false) &&
           record(script.setup, FastForward::toMoment(script.steps, {from}, FastForward::Then::Replay));
}

void Playback::pause() {
    if (fastForward_ && !fastForward_->repeatsThePast())
        fastForward_.reset();
    if (isPlaying())
        setMode(Mode::Paused);
}

void Playback::reset() {
    if (mode_ != Mode::Stopped && !refuseIfLive("restart this machine"))
        start(mode_ == Mode::Paused && !wasRunningAtFinish_ ? Mode::Paused : Mode::Running, wantsWorld_);
}

void Playback::stop() {
    if (LiveSource* source = std::exchange(live_.source, nullptr))
        source->detach();
    ticker_.stop();
    fastForward_.reset();
    recording_.reset();
    detector_ = {};
    lastStepSize_ = StepSize::Event;
    emit versionChanged();
    setMode(Mode::Stopped);
    emit jumped();
    emit advanced();
}

void Playback::replay() {
    if (!takeControl())
        return;
    if (recording_->now() == recording_->end())
        goTo({});
    detector_.reason.reset();
    live_.mode = LiveFollower::Mode::Off;
    setMode(Mode::Replaying);
    emit advanced();
}

bool Playback::step(StepSize size) {
    lastStepSize_ = size;
    if (mode_ == Mode::Stopped)
        return start(Mode::Paused, hasWorld());
    if (!takeControl())
        return true;
    pause();
    live_.mode = LiveFollower::Mode::Off;
    detector_.animation.restartAt(recording_->instance());
    beginMove(size == StepSize::Microstep);
    if (stepThroughRecorded(*recording_, detector_, size)) {
        endMove();
    } else if (isLive()) {
        // The game may already have played a transition. If not, it plays on until it has.
        live_.mode = LiveFollower::Mode::UntilTransition;
        if (live_.catchUp(*recording_, detector_))
            endMove();
        if (live_.mode != LiveFollower::Mode::Off)
            setMode(Mode::Running);
    } else {
        stepByWaiting(size);
    }
    return true;
}

void Playback::stepByWaiting(StepSize size) {
    if (const auto wait = longestWaitForStep(*recording_, size)) {
        fastForward_ = FastForward::overTime(*recording_, *wait, FastForward::Goal::Microstep);
        runFastForward(workAtOnce);
    } else {
        endMove();
    }
    const Instance& instance = recording_->instance();
    if (!instance.nextDeadline() && !detector_.sawMicrostep() && !needsEveryFrame(*recording_))
        document_.showMessage(instance.isFinished() ? "The machine has finished."
                                                    : "Nothing more happens until an event is sent.");
}

bool Playback::skipTime(std::chrono::nanoseconds time) {
    if (refuseIfLive("make time pass"))
        return false;
    beginMove(false);
    fastForward_ = FastForward::overTime(*recording_, time, FastForward::Goal::TimePassed);
    runFastForward(workAtOnce);
    return true;
}

void Playback::skipToTimer() {
    if (refuseIfLive("make time pass") || !takeControl())
        return;
    const auto wait = simulation().instance().nextDeadline();
    if (!wait)
        return document_.showMessage("No timer is running.");
    if (mode_ == Mode::Replaying)
        setMode(Mode::Running);
    skipTime(*wait);
}

void Playback::stepBack(StepSize size) {
    if (!takeControl())
        return;
    lastStepSize_ = size;
    goTo(momentOneStepBack(*recording_, size));
}

void Playback::goTo(simulate::Moment moment) {
    if (!takeControl())
        return;
    beginMove(false);
    recording_->goTo(moment);
    live_.mode = recording_->now() == recording_->end() ? LiveFollower::Mode::On : LiveFollower::Mode::Off;
    setMode(Mode::Paused);
    afterJump();
}

void Playback::setSpeed(double speed) {
    clock_.speed = speed;
    clock_.dropBacklog();
    emit modeChanged();
}

void Playback::reseed(std::uint64_t seed) {
    seed_ = seed;
    simulate::RunInputs whole = wholeScript();
    std::erase_if(whole.setup,
                  [](const Command& command) { return std::holds_alternative<simulate::command::Seed>(command); });
    whole.setup.insert(whole.setup.begin(), simulate::command::Seed{seed});
    record(whole.setup, FastForward::toMoment(whole.steps, position()));
}

void Playback::apply(const Command& command) {
    if (isInWorld())
        return document_.showMessage(
            "In this run the world gives the inputs. To give your own, choose Run > Run alone.");
    if (!takeControl())
        return;
    if (mode_ == Mode::Replaying)
        setMode(Mode::Running);
    if (isLive()) {
        rejoinGame();
        return live_.source->send(command);
    }
    if (!recording_->now().isAtRest())
        detector_.animation.restartAt(simulation().instance());
    if (const auto* send = std::get_if<simulate::command::Send>(&command)) {
        const simulate::DryRunResult rehearsal = simulate::dryRun(simulation(), *send);
        const simulate::RunEvent::Ignored why{simulation().instance().isFinished(), rehearsal.falseGuards};
        document_.showMessage(
            rehearsal.taken.empty() ? send->event + " did nothing: " + whyIgnored(*version_, send->event, why) : "");
    }
    beginMove(mode_ == Mode::Paused && lastStepSize_ == StepSize::Microstep);
    recording_->add(command, detector_);
    endMove();
}

} // namespace stateyard::run
