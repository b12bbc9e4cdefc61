// Takes a transition that the user clicks during a run, by sending its event or waiting for its timer.
#pragma once

#include "editor/run/playback.h"

namespace stateyard::run {

// Those that `takeTransition` would take now.
std::vector<TransitionHandle> readyTransitions(Playback& playback);
// If it cannot be taken, this returns false, and says why unless that is obvious.
bool takeTransition(Playback& playback, TransitionHandle transition);

} // namespace stateyard::run
