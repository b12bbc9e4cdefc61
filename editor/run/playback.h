// The run of one document's machine: it owns the recording and the mode, and turns the Run menu's commands into work
// for the clock, a fast-forward or the live follower. After an edit it replays the inputs on the new machine.
#pragma once

#include "editor/document/document.h"
#include "editor/run/debug_settings.h"
#include "editor/run/fast_forward.h"
#include "editor/run/live_follower.h"
#include "editor/run/playback_clock.h"
#include "editor/run/stepping.h"

namespace stateyard::run {

class Playback final : public QObject {
    Q_OBJECT

public:
    // Replaying follows what was recorded, where Running records anew.
    enum class Mode : std::uint8_t { Stopped, Running, Replaying, Paused };

    explicit Playback(document::Document& document);

    document::Document& document() { return document_; }
    Mode mode() const { return mode_; }
    bool isPlaying() const { return mode_ == Mode::Running || mode_ == Mode::Replaying; }
    // While it works through more steps than fit between two frames.
    bool isBusy() const { return fastForward_.has_value(); }
    // These two are null while it is stopped.
    const MachineVersion* version() const { return recording_ ? &*version_ : nullptr; }
    const simulate::Recording* recording() const { return recording_ ? &*recording_ : nullptr; }
    // For trying an event out. It must be left as it was.
    simulate::Simulation& simulation() { return recording_->simulation(); }
    const TransitionAnimation& animation() const { return detector_.animation; }
    DebugSettings& debugSettings() { return debugSettings_; }
    // It lasts until the run moves again.
    const std::optional<StopReason>& stopReason() const { return detector_.reason; }
    double speed() const { return clock_.speed; }
    std::uint64_t seed() const;
    // Up to the present moment.
    simulate::RunInputs script() const {
        return {recording_->setup(), recording_->inputLog().commands(0, recording_->now().step)};
    }

    // From Stopped these start the machine. If it has errors, they show the first and return false.
    bool run();
    bool step(StepSize size);
    // Goes to the script's first failure, or if it has none, replays it.
    bool open(const simulate::RunInputs& script);
    // Replays the script from after so many of its steps, without a world.
    bool play(const simulate::RunInputs& script, simulate::StepNumber from);
    // Without its world.
    bool runAlone();

    // Ends a skip over time, so that a command can follow. False without a run, or while the past is being repeated.
    bool takeControl();
    void pause();
    void reset();
    void stop();
    void replay();
    bool skipTime(std::chrono::nanoseconds time);
    void skipToTimer();
    void stepBack(StepSize size);
    void goTo(simulate::Moment moment);
    void setSpeed(double speed);
    // Replays the inputs with other random numbers.
    void reseed(std::uint64_t seed);
    // In place of whatever was recorded after the present moment.
    void apply(const simulate::Command& command);
    // Lets the conditions, watches and plots take up renames now, as they would when a run begins.
    void followRenames();
    // Call it after a change to the breakpoints of another tab in the same world.
    void rearmBreakpoints();

    // The use that the user has gone inside. The panels then show what is its own.
    void setShownUse(const std::vector<StateHandle>& uses);
    // Nothing without a run, or at the top.
    std::optional<compose::ScopeId> shownUse() const;

    // While there is a provider, a run takes place in its world.
    void setWorldProvider(WorldProvider* provider) { worldProvider_ = provider; }
    bool hasWorld() const { return worldProvider_ != nullptr; }
    bool isInWorld() const { return recording_ && recording_->watchedUnit(); }
    // Continues a run in a world, which may be its own, for the unit that is watched now.
    void takeOver(const Playback& other);

    // Until it is stopped or another run begins. The version is the game's, and edits do not change it.
    void follow(LiveSource& source, const MachineVersion& version, const simulate::command::Restore& first,
                bool isPaused);
    // Null unless it follows a game.
    const LiveSource* liveSource() const { return live_.source; }
    bool isLive() const { return live_.source != nullptr; }

signals:
    void started();
    // Also at the start and the stop.
    void versionChanged();
    void modeChanged();
    void shownUseChanged();
    void advanced();
    // It went to another moment without passing through those between.
    void jumped();
    void stoppedByOtherUnit(stateyard::simulate::UnitId unit);

private:
    void useVersion(const Machine& machine, const compile::Compilation& compilation);
    bool start(Mode mode, bool inWorld, std::optional<FastForward> past = std::nullopt);
    bool record(std::vector<simulate::Command> setup, std::optional<FastForward> past);
    void followEdit();
    simulate::RunInputs wholeScript() const;
    simulate::Moment position() const;
    void setMode(Mode mode);
    void beginMove(bool byMicrostep);
    void endMove();
    bool hasFinished() const;
    void afterJump();
    void stepByWaiting(StepSize size);
    void runFastForward(std::chrono::milliseconds allowed);
    bool refuseIfLive(const QString& what);
    void rejoinGame();
    void tick();

    document::Document& document_;
    Mode mode_ = Mode::Stopped;
    std::optional<MachineVersion> version_; // kept after a run, to follow renames from
    std::optional<simulate::Recording> recording_;
    DebugSettings debugSettings_;
    StopDetector detector_;
    PlaybackClock clock_;
    std::optional<FastForward> fastForward_;
    LiveFollower live_;
    WorldProvider* worldProvider_ = nullptr;
    std::vector<StateHandle> shownUse_;
    bool wantsWorld_ = false;
    bool wasRunningAtFinish_ = false; // then it runs on if it is reset, or an edit takes the finish away
    StepSize lastStepSize_ = StepSize::Event;
    std::uint64_t seed_ = 0;
    QTimer ticker_;
    Debouncer followSoon_{400, [this] { followEdit(); }};
};

} // namespace stateyard::run
