// A decision diagram stays small only if the slots that depend on each other are neighbours in it.
#pragma once

#include "core/symbolic/rule_learner.h"

namespace stateyard::symbolic {

// From the top down. It plays the machine for a while, to see which slots the moves use together.
std::vector<Slot> orderSlots(RuleLearner& learner, const Slots& slots, Row row, const std::function<bool()>& mustStop);

} // namespace stateyard::symbolic
