#include "editor/run/live_follower.h"

#include <QDeadlineTimer>

namespace stateyard::run {

bool LiveFollower::catchUp(simulate::Recording& recording, StopDetector& detector) const {
    const QDeadlineTimer deadline(workPerFrame, Qt::PreciseTimer);
    bool moved = false;
    while (source != nullptr && mode != Mode::Off && !detector.reason && !deadline.hasExpired()) {
        const std::optional<simulate::Command> command = source->next(recording.simulation());
        if (!command)
            break;
        moved = true;
        recording.add(*command, detector);
        if (std::holds_alternative<simulate::command::Restore>(*command))
            detector.animation.restartAt(recording.instance());
        if (mode == Mode::UntilTransition && detector.sawMicrostep() && !detector.reason)
            detector.reason = {StopReason::Cause::Step, recording.now()};
    }
    return moved;
}

} // namespace stateyard::run
