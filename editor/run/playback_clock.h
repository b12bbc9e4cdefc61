// Advances a recording in real time, at a chosen speed. Time passes in updates of one fixed length at any speed, so
// that a run can be repeated exactly.
#pragma once

#include "editor/run/stop_detector.h"

#include <QElapsedTimer>

namespace stateyard::run {

class PlaybackClock {
public:
    void start() { sinceTick_.start(); }
    // The real time since the last call.
    std::chrono::nanoseconds tick();
    // Plays what is recorded, and then, if `recordsMore`, adds updates.
    void advance(simulate::Recording& recording, StopDetector& detector, std::chrono::nanoseconds realTime,
                 bool recordsMore);
    void dropBacklog() { backlog_ = {}; }

    double speed = 1;

private:
    std::chrono::nanoseconds backlog_{}; // of the machine's time
    QElapsedTimer sinceTick_;
};

} // namespace stateyard::run
