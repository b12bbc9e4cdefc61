// Works out how far Step and Step back move a recording.
#pragma once

#include "editor/run/stop_detector.h"

namespace stateyard::run {

enum class StepSize : std::uint8_t { Event, Microstep };

// Whether any update can change something, even without a timer.
bool needsEveryFrame(const simulate::Recording& recording);
// Takes one step through what is recorded. False if the recording ends before the step does.
bool stepThroughRecorded(simulate::Recording& recording, StopDetector& detector, StepSize size);
// How long a step from the end of the recording may wait. Nothing if waiting cannot change the machine.
std::optional<std::chrono::nanoseconds> longestWaitForStep(const simulate::Recording& recording, StepSize size);
// It may move the recording, to count the microsteps of an earlier step.
simulate::Moment momentOneStepBack(simulate::Recording& recording, StepSize size);

} // namespace stateyard::run
