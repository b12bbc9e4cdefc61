// Draws the conclusions from one exploration, each with a scenario that has been played for real.
#pragma once

#include "core/check/check.h"
#include "core/explore/exploration.h"

namespace stateyard::check {

// `requiredStates` are the states that must stay reachable.
Verdict verdictOf(const Machine& machine, const explore::Exploration& exploration,
                  const std::vector<StateId>& requiredStates);

// Makes a warning of an error that is real only "if …".
void makeConditional(Finding& finding, std::string_view condition);

} // namespace stateyard::check
