#include "editor/run/playback_clock.h"

#include <QDeadlineTimer>

namespace stateyard::run {
namespace {

using namespace std::chrono_literals;

// Inputs that were recorded with no time between them are replayed at a pace that can be followed.
std::chrono::nanoseconds timeForNextStep(const simulate::Recording& recording) {
    const simulate::Moment now = recording.now();
    if (now == recording.end())
        return simulate::World::frame;
    const simulate::InputLog& inputLog = recording.inputLog();
    if (!now.isAtRest())
        return {};
    if (const auto* wait = std::get_if<simulate::command::Wait>(&inputLog[now.step + 1]))
        return std::min<std::chrono::nanoseconds>(wait->total, 1s);
    const bool isSend = std::holds_alternative<simulate::command::Send>(inputLog[now.step + 1]);
    return isSend && !inputLog.isFromGame() && !inputLog.isRoutine(now.step) ? 1200ms : 0ms;
}

} // namespace

// After a stall, such as an open dialog, the machine's clock does not leap.
std::chrono::nanoseconds PlaybackClock::tick() {
    const std::chrono::nanoseconds passed(sinceTick_.nsecsElapsed());
    sinceTick_.start();
    return std::min<std::chrono::nanoseconds>(passed, 100ms);
}

void PlaybackClock::advance(simulate::Recording& recording, StopDetector& detector, std::chrono::nanoseconds realTime,
                            bool recordsMore) {
    const QDeadlineTimer deadline(workPerFrame, Qt::PreciseTimer);
    backlog_ += std::chrono::duration_cast<std::chrono::nanoseconds>(realTime * speed);
    while (!detector.reason && backlog_ >= timeForNextStep(recording)) {
        backlog_ -= timeForNextStep(recording);
        if (recording.now() != recording.end())
            recording.forward(detector);
        else if (recordsMore && !recording.isOver())
            recording.add(simulate::command::Wait{simulate::World::frame}, detector);
        else
            return;
        if (deadline.hasExpired())
            return dropBacklog();
    }
}

} // namespace stateyard::run
