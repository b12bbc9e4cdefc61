#include "editor/run/playback.h"

#include "core/simulate/script_migration.h"
#include "editor/run/narration.h"
#include "editor/style/qt_text.h"

#include <QDeadlineTimer>

namespace stateyard {
namespace {

using namespace std::chrono_literals;

// After a stall, such as an open dialog, the machine's clock does not leap.
constexpr std::chrono::nanoseconds longestTick = 100ms;
// Most errands end within this, and never show that they were one.
constexpr auto workAtOnce = 40ms;
// A longer run is replayed only when typing pauses.
constexpr StepNumber mostStepsAtEachKey = 20'000;

} // namespace

Playback::Playback(Document& document) : document_(document) {
    ticker_.setInterval(16ms);
    ticker_.setTimerType(Qt::PreciseTimer);
    followSoon_.setSingleShot(true);
    connect(&ticker_, &QTimer::timeout, this, &Playback::tick);
    connect(&followSoon_, &QTimer::timeout, this, &Playback::followEdit);
    connect(&document, &Document::checked, this, [this] {
        if (!recording_ || isLive() || document_.lastGoodProgram() == version_->program)
            emit advanced();
        else if (std::max(recording_->end(), place()).step > mostStepsAtEachKey)
            followSoon_.start(400ms);
        else
            followEdit();
    });
    connect(&watches_, &Watches::changed, this, [this] { postSentries(); });
}

std::uint64_t Playback::seed() const {
    std::uint64_t seed = 0;
    for (const Command& command : recording_->setup()) {
        if (const auto* given = std::get_if<command::Seed>(&command))
            seed = given->seed;
    }
    return seed;
}

Script Playback::script() const {
    return {recording_->setup(), recording_->inputLog().commands(0, recording_->now().step)};
}

Script Playback::wholeScript() const {
    Script whole{recording_->setup(), recording_->inputLog().commands(0, recording_->end().step)};
    if (errand_ && errand_->repeatsThePast())
        whole.steps.insert(whole.steps.end(), errand_->commands.begin(), errand_->commands.end());
    return whole;
}

Moment Playback::place() const {
    return errand_ && errand_->goal == Errand::Goal::Place ? errand_->place : recording_->now();
}

bool Playback::adoptDocument() {
    const Compilation& compilation = document_.compilation();
    if (!compilation.program)
        return false;
    recording_.reset();
    if (version_)
        watches_.follow(Renames(version_->machine, *version_->program, document_.machine()));
    version_.emplace(document_.machine(), compilation);
    return true;
}

void Playback::explainErrors() {
    emit document_.remarked("The machine cannot run until its errors are mended.");
    document_.reveal(Place(document_.problems().front().place));
}

bool Playback::start(Mode mode, bool inWorld, std::optional<Errand> errand) {
    if (isLive())
        stop();
    if (!adoptDocument() && mode_ == Mode::Stopped) {
        explainErrors();
        return false;
    }
    mode_ = mode;
    wantsWorld_ = inWorld;
    if (!record(seed_ == 0 ? std::vector<Command>() : std::vector<Command>{command::Seed{seed_}}, std::move(errand)))
        return false;
    sinceTick_.start();
    ticker_.start();
    emit started();
    emit modeChanged();
    return true;
}

bool Playback::record(std::vector<Command> setup, std::optional<Errand> errand) {
    followSoon_.stop();
    WatchedUnit watchedUnit = wantsWorld_ && surroundings_ != nullptr
                                  ? surroundings_->enter(*this, version_->program, errand.has_value())
                                  : WatchedUnit();
    if (wantsWorld_ && !watchedUnit) {
        stop();
        return false;
    }
    errand_ = std::move(errand);
    owed_ = {};
    beginMove(!errand_ && mode_ == Mode::Paused && lastStride_ == Stride::Microstep);
    const Host nobody(version_->program);
    const Instance unstarted(nobody);
    trail_.restartAt(unstarted);
    postSentries(watchedUnit, unstarted);
    recording_.emplace(version_->program, std::move(setup), static_cast<RunObserver&>(*this), std::move(watchedUnit));
    if (recording_->inputLog().isFromGame())
        trail_.restartAt(recording_->instance());
    emit versionChanged();
    emit jumped();
    if (errand_)
        runErrand(workAtOnce);
    else
        endMove();
    return true;
}

void Playback::postSentries() {
    if (recording_)
        postSentries(recording_->watchedUnit(), recording_->instance());
}

void Playback::postSentries(const WatchedUnit& watchedUnit, const Instance& own) {
    ownSentry_ = indexOf(watchedUnit.unit);
    sentries_.resize(watchedUnit ? watchedUnit.world->unitCount() : 1);
    for (std::uint32_t unit = 0; unit < sentries_.size(); ++unit) {
        const Instance& instance = unit == ownSentry_ ? own : watchedUnit.world->instance(UnitId{unit});
        sentries_[unit] = &instance.program() == version_->program.get() ? Sentry(watches_, version_->sources, instance)
                                                                         : surroundings_->sentryFor(instance);
    }
}

Playback::Handover Playback::handOver() const {
    return {wholeScript(), {place().step}, mode_, speed_, halt_ && halt_->other};
}

void Playback::takeOver(const Handover& handover) {
    speed_ = handover.speed;
    lastStride_ = Stride::Event;
    const std::vector<Command>& steps = handover.script.steps;
    std::optional<Errand> errand = Errand{Errand::Goal::Place, {steps.begin(), steps.end()}, handover.place};
    // The step that halted is taken once more, and halts again, now at the very microstep.
    if (handover.haltsThere && handover.place.step == 0) {
        errand.reset();
    } else if (handover.haltsThere) {
        --errand->place.step;
        errand->stepsOn = true;
    }
    start(handover.mode, true, std::move(errand));
}

void Playback::followEdit() {
    if (document_.isPreviewing()) {
        followSoon_.start(400ms);
        return;
    }
    // Asking for the compilation can check the machine, which comes back here.
    const std::shared_ptr<const Program> program = document_.compilation().program;
    if (!recording_ || isLive() || !program || program == version_->program)
        return;
    const Moment kept = place();
    MigratedScript carried =
        migrateScript(wholeScript(), *version_->program,
                      Renames(version_->machine, *version_->program, document_.machine()), *program);
    adoptDocument();
    if (carried.shelved > 0)
        emit document_.remarked(
            QString("The run goes on without %1 of its inputs, which no longer fit the machine.").arg(carried.shelved));
    const std::vector<Command>& steps = carried.script.steps;
    record(std::move(carried.script.setup), Errand{Errand::Goal::Place, {steps.begin(), steps.end()}, kept});
}

void Playback::setMode(Mode mode) {
    owed_ = {};
    if (isLive())
        feed_->setPaused(mode != Mode::Running);
    if (std::exchange(mode_, mode) != mode)
        emit modeChanged();
}

void Playback::onStep(const StepView& sight) {
    if (halt_ || (errand_ && errand_->repeatsThePast()))
        return;
    if (!sight.moment.isAtRest()) {
        sawMicrostep_ = true;
        trail_.add(sight);
    }
    if (const auto hit = sentries_[ownSentry_].hit(sight))
        halt_ = {Halt::Cause::Breakpoint, sight.moment, describeHit(*version_, *hit)};
    else if (stopsAtMicrostep_ && !sight.moment.isAtRest())
        halt_ = {Halt::Cause::Stride, sight.moment};
}

void Playback::onOtherUnitStep(UnitId unit, const StepView& sight) {
    if (!halt_ && !(errand_ && errand_->repeatsThePast()) && sentries_[indexOf(unit)].hit(sight))
        halt_ = {.cause = Halt::Cause::Breakpoint, .moment = sight.moment, .other = unit};
}

void Playback::failed(Moment moment, const Report& report) {
    if (halt_)
        return;
    halt_ = {Halt::Cause::Failure, moment, report.text, std::nullopt, report.other};
    if (report.site.part != CodePart::None && !report.other)
        halt_->place = version_->sources.placeOf(report.site);
}

void Playback::beginMove(bool stopsAtMicrostep) {
    halt_.reset();
    stopsAtMicrostep_ = stopsAtMicrostep;
    sawMicrostep_ = false;
}

void Playback::endMove() {
    if (halt_) {
        errand_.reset();
        keepsUp_ = false;
        recording_->goTo(halt_->moment);
        postSentries();
        if (halt_->cause == Halt::Cause::Failure || isInWorld() || isLive())
            trail_.restartAt(recording_->instance());
        if (halt_->other)
            emit haltedForOther(*halt_->other);
        else if (halt_->cause == Halt::Cause::Breakpoint)
            emit document_.remarked("Breakpoint: " + toQt(halt_->text));
        if (halt_->place && isOnDiagram(halt_->place->element))
            document_.reveal({halt_->place->element});
        setMode(Mode::Paused);
    }
    emit advanced();
}

void Playback::land() {
    trail_.restartAt(recording_->instance());
    postSentries();
    emit jumped();
    emit advanced();
}

// Without update code longer updates do the same, and a day need not be four million steps.
void Playback::pass(std::chrono::nanoseconds time, Errand::Goal goal) {
    if (isInWorld())
        time = frame * std::max<std::int64_t>((time + frame - 1ns) / frame, 1);
    const std::chrono::nanoseconds first = std::min<std::chrono::nanoseconds>(time, frame);
    const std::int64_t frames = everyFrameCounts() ? 1 : time / frame / 1000 + 1;
    errand_ = {goal, {command::Wait{first}}};
    if (time > first)
        errand_->commands.emplace_back(command::Wait{time - first, frames * frame});
    runErrand(workAtOnce);
}

void Playback::runErrand(std::chrono::milliseconds allowed) {
    const QDeadlineTimer deadline(allowed, Qt::PreciseTimer);
    const auto isDone = [this] {
        const bool stopped =
            halt_ || recording_->isOver() || (errand_->goal == Errand::Goal::SomethingHappened && sawMicrostep_);
        return errand_->commands.empty() || (stopped && !errand_->repeatsThePast());
    };
    while (!isDone() && !deadline.hasExpired())
        recording_->add(takeStep(errand_->commands), *this);
    if (isDone())
        finishErrand();
    else
        emit advanced();
}

void Playback::finishErrand() {
    const Errand errand = *std::exchange(errand_, std::nullopt);
    if (errand.goal == Errand::Goal::Place) {
        // The designer's place counts for more than an error on the way to it.
        if (const auto failure = std::exchange(halt_, std::nullopt); failure && failure->moment <= errand.place)
            emit document_.remarked("On the way here: " + toQt(failure->text));
        recording_->goTo(errand.place);
        if (errand.replaysOn)
            setMode(Mode::Replaying);
    } else if (errand.goal == Errand::Goal::FirstFailure) {
        recording_->goTo(halt_ ? halt_->moment : Moment());
        setMode(halt_ ? Mode::Paused : Mode::Replaying);
    }
    if (errand.repeatsThePast())
        land();
    if (errand.stepsOn)
        recording_->forward(*this);
    endMove();
}

// Inputs that were recorded with no time between them are replayed at a pace that can be followed.
std::chrono::nanoseconds Playback::timeForNextStep() const {
    const Moment now = recording_->now();
    if (now == recording_->end())
        return frame;
    const InputLog& inputLog = recording_->inputLog();
    if (!now.isAtRest())
        return {};
    if (const auto* wait = std::get_if<command::Wait>(&inputLog[now.step + 1]))
        return std::min<std::chrono::nanoseconds>(wait->total, 1s);
    return std::holds_alternative<command::Send>(inputLog[now.step + 1]) && !inputLog.isFromGame() &&
                   !inputLog.isRoutine(now.step)
               ? 1200ms
               : 0ms;
}

void Playback::keepTime(std::chrono::nanoseconds passed) {
    const QDeadlineTimer deadline(workInAFrame, Qt::PreciseTimer);
    owed_ += std::chrono::duration_cast<std::chrono::nanoseconds>(passed * speed_);
    beginMove(false);
    while (!halt_ && owed_ >= timeForNextStep()) {
        owed_ -= timeForNextStep();
        if (recording_->now() != recording_->end())
            recording_->forward(*this);
        else if (mode_ == Mode::Running && !recording_->isOver())
            recording_->add(command::Wait{frame}, *this);
        else
            break;
        if (deadline.hasExpired()) {
            owed_ = {};
            break;
        }
    }
    if (mode_ == Mode::Replaying && recording_->now() == recording_->end())
        setMode(Mode::Paused);
    endMove();
}

void Playback::tick() {
    const auto passed = std::min(std::chrono::nanoseconds(sinceTick_.nsecsElapsed()), longestTick);
    sinceTick_.restart();
    // A unit of a world seldom rests, and the marker would never catch up with it.
    const bool moved = trail_.advance(passed * std::clamp(speed_, 0.25, 4.0) * (isInWorld() || isLive() ? 5 : 1));
    if (errand_)
        runErrand(workInAFrame);
    else if (mode_ == Mode::Replaying || (mode_ == Mode::Running && !isLive() && !recording_->isOver()))
        keepTime(passed);
    else if (!(isLive() && keepUp()) && moved)
        emit advanced();
}

} // namespace stateyard
