// How far out a transition leaves states.
#pragma once

#include "core/model/machine.h"

namespace stateyard::inline model {

// The innermost state that a transition with targets does not leave, history aside.
StateHandle domainOf(const Machine& machine, const Transition& transition);
// The innermost state that strictly holds the source and the targets. XState leaves no more, even if it is parallel.
StateHandle enclosingStateOf(const Machine& machine, const Transition& transition);

} // namespace stateyard::inline model
