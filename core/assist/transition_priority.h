// Which transitions of a state compete for the same event, so that their order matters.
#pragma once

#include "core/model/machine.h"

namespace stateyard::assist {

// Itself and those that compete with it, in the order tried.
std::vector<TransitionHandle> competingTransitions(const Machine& machine, TransitionHandle transition);

} // namespace stateyard::assist
