#include "editor/run/fast_forward.h"

#include "editor/run/stepping.h"

#include <QDeadlineTimer>

namespace stateyard::run {

// Without update code longer updates do the same, and a day need not be four million steps.
FastForward FastForward::overTime(const simulate::Recording& recording, std::chrono::nanoseconds time, Goal goal) {
    constexpr std::chrono::nanoseconds frame = simulate::World::frame;
    if (recording.watchedUnit())
        time = std::max(frame * ((time + frame - std::chrono::nanoseconds(1)) / frame), frame);
    FastForward waits{goal, {simulate::command::Wait{std::min(time, frame)}}};
    if (time > frame)
        waits.commands.emplace_back(
            simulate::command::Wait{time - frame, frame * (needsEveryFrame(recording) ? 1 : time / frame / 1000 + 1)});
    return waits;
}

bool FastForward::advance(simulate::Recording& recording, StopDetector& detector, std::chrono::milliseconds allowed) {
    const QDeadlineTimer deadline(allowed, Qt::PreciseTimer);
    const auto isDone = [&] {
        const bool stopped =
            detector.reason || recording.isOver() || (goal == Goal::Microstep && detector.sawMicrostep());
        return commands.empty() || (stopped && !repeatsThePast());
    };
    while (!isDone() && !deadline.hasExpired())
        recording.add(simulate::takeStep(commands), detector);
    return isDone();
}

} // namespace stateyard::run
