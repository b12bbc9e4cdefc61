// A run that follows an instance in a game. Its past can be gone into like any other's, while the game waits.
#include "editor/run/playback.h"

#include <QDeadlineTimer>

namespace stateyard {

void Playback::follow(Feed& feed, const Version& version, const command::Restore& first, bool isPaused) {
    recording_.reset();
    if (version_)
        watches_.follow(Renames(version_->machine, *version_->program, version.machine));
    version_.emplace(version.machine, Compilation{version.program, {}, version.sources});
    const bool wasFollowing = std::exchange(feed_, &feed) != nullptr;
    mode_ = isPaused ? Mode::Paused : Mode::Running;
    wantsWorld_ = false;
    lastStride_ = Stride::Event;
    keepsUp_ = true;
    awaitsTransition_ = false;
    record({first}, std::nullopt);
    sinceTick_.start();
    ticker_.start();
    if (!wasFollowing)
        emit started();
    emit modeChanged();
}

void Playback::leaveFeed() {
    if (Feed* feed = std::exchange(feed_, nullptr))
        feed->leave();
}

bool Playback::isUpToTheGame(const QString& what) {
    if (isLive())
        emit document_.remarked(what + " is up to the game. To try it here, press Stop and then Run.");
    return isLive();
}

void Playback::rejoinGame() {
    if (!recording_->now().isAtRest() || recording_->now() != recording_->end()) {
        recording_->goTo(recording_->end());
        land();
    }
    beginMove(false);
    keepsUp_ = true;
    awaitsTransition_ = false;
}

// The game may already have played what is wanted. If not, it plays on until it has.
void Playback::awaitTransition() {
    keepsUp_ = awaitsTransition_ = true;
    keepUp();
    if (keepsUp_)
        setMode(Mode::Running);
}

bool Playback::keepUp() {
    const QDeadlineTimer deadline(workInAFrame, Qt::PreciseTimer);
    bool moved = false;
    while (keepsUp_ && !halt_ && !deadline.hasExpired()) {
        const std::optional<Command> command = feed_->next(recording_->simulation());
        if (!command)
            break;
        moved = true;
        recording_->add(*command, *this);
        if (std::holds_alternative<command::Restore>(*command))
            trail_.restartAt(recording_->instance());
        if (awaitsTransition_ && sawMicrostep_ && !halt_)
            halt_ = {Halt::Cause::Stride, recording_->now()};
    }
    if (moved)
        endMove();
    return moved;
}

} // namespace stateyard
