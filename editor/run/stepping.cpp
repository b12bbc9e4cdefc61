#include "editor/run/stepping.h"

#include "core/simulate/inspection.h"

namespace stateyard::run {
namespace {

// A unit that has finished has no next event, and its world goes on.
bool stepsByFrame(const simulate::Recording& recording, StepSize size) {
    return (size == StepSize::Microstep && needsEveryFrame(recording)) ||
           (recording.watchedUnit() && recording.instance().isFinished());
}

} // namespace

bool needsEveryFrame(const simulate::Recording& recording) {
    return recording.watchedUnit() || simulate::featuresOf(recording.program()).updateCode;
}

bool stepThroughRecorded(simulate::Recording& recording, StopDetector& detector, StepSize size) {
    const bool byFrame = stepsByFrame(recording, size);
    while (recording.now() != recording.end()) {
        recording.forward(detector);
        if (detector.reason || detector.sawMicrostep() || byFrame ||
            !recording.inputLog().isRoutine(recording.now().step))
            return true;
    }
    return false;
}

std::optional<std::chrono::nanoseconds> longestWaitForStep(const simulate::Recording& recording, StepSize size) {
    constexpr std::chrono::seconds longestWaitForUpdateCode(10);
    std::optional<std::chrono::nanoseconds> wait = recording.instance().nextDeadline();
    if (!wait && !recording.isOver() && needsEveryFrame(recording))
        wait = longestWaitForUpdateCode;
    else if (!wait && !recording.isOver() && simulate::featuresOf(recording.program()).eventlessTransitions)
        wait = simulate::World::frame;
    if (wait && stepsByFrame(recording, size))
        wait = simulate::World::frame;
    return wait;
}

simulate::Moment momentOneStepBack(simulate::Recording& recording, StepSize size) {
    if (size == StepSize::Event || !needsEveryFrame(recording))
        recording.goTo(std::min(recording.now(), simulate::Moment{recording.lastEventfulStep()}));
    const simulate::Moment now = recording.now();
    if (const std::uint32_t done = std::min(now.microstep, recording.microsteps());
        size == StepSize::Microstep && done > 1)
        return {now.step, done - 1};
    return now.step > 0 ? simulate::Moment{now.step - 1} : now;
}

} // namespace stateyard::run
