// Takes a transition that the user clicks during a run, by sending its event or waiting for its timer.
#pragma once

#include "editor/run/playback.h"

namespace stateyard::run {

// Those that `takeTransition` would take now. The handles are of the whole that runs.
std::vector<TransitionHandle> readyTransitions(Playback& playback,
                                               const std::function<bool(TransitionHandle)>& isWanted);
// If it cannot be taken, this returns false, and says why unless that is obvious.
bool takeTransition(Playback& playback, TransitionHandle transition);

} // namespace stateyard::run
