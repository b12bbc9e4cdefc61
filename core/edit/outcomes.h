// Turns the arrows that leave a state from inside into final children, and transitions of the state itself.
#pragma once

#include "core/edit/edit.h"

namespace stateyard::edit {

// The way out then takes two microsteps. This says where the machine could tell the difference.
std::optional<std::string> whyNoOutcomes(const Machine& machine, StateHandle state);
void leaveThroughOutcomes(Draft& draft, StateHandle state);

} // namespace stateyard::edit
