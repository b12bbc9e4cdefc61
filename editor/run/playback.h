// Runs a document's machine on the real runtime: in time, step by step, or backwards, and on through edits.
// playback.cpp keeps the run going, playback_steering.cpp is what the designer can do to it, and playback_following.cpp
// takes its inputs from a running game.
#pragma once

#include "editor/document/document.h"
#include "editor/run/feed.h"
#include "editor/run/sentry.h"
#include "editor/run/surroundings.h"
#include "editor/run/trail.h"
#include "editor/run/version.h"
#include "editor/run/watches.h"
#include "runtime/vm/access.h"

#include <QElapsedTimer>
#include <QTimer>

namespace stateyard {

class Playback final : public QObject, private RunObserver {
    Q_OBJECT

public:
    // Replaying follows what was recorded, where Running records anew.
    enum class Mode : std::uint8_t { Stopped, Running, Replaying, Paused };
    enum class Stride : std::uint8_t { Event, Microstep };

    // Why the run paused by itself.
    struct Halt {
        enum class Cause : std::uint8_t { Stride, Breakpoint, Failure };

        Cause cause = Cause::Stride;
        Moment moment;
        std::string text{};
        std::optional<Place> place{};
        std::optional<UnitId> other{}; // if the cause lies with a unit that is not being watched
    };

    // A run in a world, on its way from one watched unit to another.
    struct Handover {
        Script script;
        Moment place;
        Mode mode = Mode::Paused;
        double speed = 1;
        bool haltsThere = false; // for the new unit's own breakpoint or error
    };

    // Time passes in updates of this length, whatever the speed, so that a run can be repeated exactly.
    static constexpr std::chrono::milliseconds frame = World::frame;

    explicit Playback(Document& document);

    Mode mode() const { return mode_; }
    bool isPlaying() const { return mode_ == Mode::Running || mode_ == Mode::Replaying; }
    // These two are null while it is stopped.
    const Version* version() const { return recording_ ? &*version_ : nullptr; }
    const Recording* recording() const { return recording_ ? &*recording_ : nullptr; }
    bool isInWorld() const { return recording_ && recording_->watchedUnit(); }
    const Trail& trail() const { return trail_; }
    Watches& watches() { return watches_; }
    const Watches& watches() const { return watches_; }
    // It lasts until the run moves again.
    const std::optional<Halt>& halt() const { return halt_; }
    // While it works through more steps than fit between two frames.
    bool isBusy() const { return errand_.has_value(); }
    double speed() const { return speed_; }
    std::uint64_t seed() const;
    // Up to the present moment.
    Script script() const;

    // From Stopped these start the machine. If it has errors, they show the first and return false.
    bool run();
    bool step(Stride stride);
    // Goes to the script's first failure, or if it has none, replays it.
    bool open(const Script& script);
    // Replays the script from after so many of its steps, without a world.
    bool play(const Script& script, StepNumber from);
    // As a machine that has no world does.
    bool runAlone();
    void explainErrors();

    // While these are set, a run takes place in their world.
    void setSurroundings(Surroundings* surroundings) { surroundings_ = surroundings; }
    bool hasSurroundings() const { return surroundings_ != nullptr; }
    Handover handOver() const;
    void takeOver(const Handover& handover);
    // After a change of breakpoints that it cannot hear of itself.
    void postSentries();

    // Until it is stopped or another run begins. The version is the game's, and edits do not change it.
    void follow(Feed& feed, const Version& version, const command::Restore& first, bool isPaused);
    bool isLive() const { return feed_ != nullptr; }
    QString nameInGame() const { return isLive() ? feed_->name() : QString(); }
    bool hasLostItsGame() const { return isLive() && feed_->isCut(); }

    void pause();
    void reset();
    void stop();
    void replay();
    void skipToTimer();
    void stepBack(Stride stride);
    void goTo(Moment moment);
    void setSpeed(double speed);
    // Replays the inputs with other random numbers.
    void reseed(std::uint64_t seed);

    // In place of whatever was recorded after the present moment.
    void apply(const Command& command);
    DryRunResult dryRun(const command::Send& send);
    Literal nextResult(FunctionId function);
    // The transitions that `take` would take now.
    std::vector<TransitionHandle> readyTransitions();
    // Sends its event or waits for its timer. If it cannot be taken, says why where that is not plain, and returns
    // false.
    bool take(TransitionHandle transition);

signals:
    void started();
    // Also at the start and the stop.
    void versionChanged();
    void modeChanged();
    void advanced();
    // It went to another moment without passing through those between.
    void jumped();
    void haltedForOther(stateyard::UnitId unit);

private:
    // Steps to be got through as fast as they go.
    struct Errand {
        enum class Goal : std::uint8_t { TimePassed, SomethingHappened, Place, FirstFailure };

        Goal goal = Goal::TimePassed;
        std::deque<Command> commands;
        Moment place{};
        bool stepsOn = false; // from the place, with breakpoints at work
        bool replaysOn = false;

        bool repeatsThePast() const { return goal == Goal::Place || goal == Goal::FirstFailure; }
    };

    void onStep(const StepView& sight) override;
    void onOtherUnitStep(UnitId unit, const StepView& sight) override;
    void failed(Moment moment, const Report& report) override;

    bool adoptDocument();
    bool start(Mode mode, bool inWorld, std::optional<Errand> errand = std::nullopt);
    bool record(std::vector<Command> setup, std::optional<Errand> errand);
    void postSentries(const WatchedUnit& watchedUnit, const Instance& own);
    bool everyFrameCounts() const { return isInWorld() || vm::tablesOf(*version_->program).hasUpdateCode; }
    void followEdit();
    Script wholeScript() const;
    Moment place() const;
    bool canBeSteered();
    void setMode(Mode mode);
    void beginMove(bool stopsAtMicrostep);
    void endMove();
    void land();
    void pass(std::chrono::nanoseconds time, Errand::Goal goal);
    void runErrand(std::chrono::milliseconds allowed);
    void finishErrand();
    std::chrono::nanoseconds timeForNextStep() const;
    void keepTime(std::chrono::nanoseconds passed);
    void tick();
    void leaveFeed();
    bool isUpToTheGame(const QString& what);
    void rejoinGame();
    void awaitTransition();
    bool keepUp();

    static constexpr std::chrono::milliseconds workInAFrame{8};

    Document& document_;
    Mode mode_ = Mode::Stopped;
    std::optional<Version> version_; // kept after a run, to follow renames from
    std::optional<Recording> recording_;
    Trail trail_;
    Watches watches_;
    Surroundings* surroundings_ = nullptr;
    bool wantsWorld_ = false;
    Feed* feed_ = nullptr;
    bool keepsUp_ = false; // else what the game has played since waits in the feed
    bool awaitsTransition_ = false;
    std::vector<Sentry> sentries_; // by unit, or just the one
    std::size_t ownSentry_ = 0;
    std::optional<Errand> errand_;
    std::optional<Halt> halt_;
    Stride lastStride_ = Stride::Event;
    bool stopsAtMicrostep_ = false;
    bool sawMicrostep_ = false;
    double speed_ = 1;
    std::uint64_t seed_ = 0;
    std::chrono::nanoseconds owed_{}; // of the machine's time
    QTimer ticker_;
    QTimer followSoon_;
    QElapsedTimer sinceTick_;
};

} // namespace stateyard
