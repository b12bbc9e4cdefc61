#include "editor/run/fast_forward.h"

#include "editor/run/stepping.h"

#include <QDeadlineTimer>

namespace stateyard {

// Without update code longer updates do the same, and a day need not be four million steps.
FastForward FastForward::overTime(const Recording& recording, std::chrono::nanoseconds time, Goal goal) {
    constexpr std::chrono::nanoseconds frame = World::frame;
    if (recording.watchedUnit())
        time = std::max(frame * ((time + frame - std::chrono::nanoseconds(1)) / frame), frame);
    FastForward waits{goal, {command::Wait{std::min(time, frame)}}};
    if (time > frame)
        waits.commands.emplace_back(
            command::Wait{time - frame, frame * (needsEveryFrame(recording) ? 1 : time / frame / 1000 + 1)});
    return waits;
}

bool FastForward::advance(Recording& recording, StopDetector& detector, std::chrono::milliseconds allowed) {
    const QDeadlineTimer deadline(allowed, Qt::PreciseTimer);
    const auto isDone = [&] {
        const bool stopped =
            detector.reason || recording.isOver() || (goal == Goal::Microstep && detector.sawMicrostep());
        return commands.empty() || (stopped && !repeatsThePast());
    };
    while (!isDone() && !deadline.hasExpired())
        recording.add(takeStep(commands), detector);
    return isDone();
}

} // namespace stateyard
