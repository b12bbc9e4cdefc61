// Finds the commonest endless loop: a transition without a trigger that still applies in the state that it leads to.
#pragma once

#include "core/model/machine.h"

namespace stateyard::check {

// Whether, once its guard is true, nothing on the way makes it false again.
bool reentersForEver(const Machine& machine, TransitionHandle transition);

} // namespace stateyard::check
