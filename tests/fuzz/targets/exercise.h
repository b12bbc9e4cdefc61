// What is done with whatever a reader has accepted.
#pragma once

#include "core/model/machine.h"
#include "core/simulate/simulation.h"

namespace stateyard::fuzz {

void require(bool promise, std::string_view what);

// Sends every event, lets timers fall due, and saves and restores.
void play(simulate::Simulation& simulation);
// Saves, reopens, draws, plays and exports it.
void exercise(const Machine& machine);

} // namespace stateyard::fuzz
