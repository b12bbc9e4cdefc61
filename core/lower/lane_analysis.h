// Works out which lanes a step has to look at, so that an event for one region costs no time for the others.
#pragma once

#include "core/lower/context.h"

namespace stateyard::lower {

struct LanesToSearch {
    vm::Range lanes;
    bool areAlike = false; // each active leaf in them would find the same, so the first one decides
};

// By event, in rising order. Wires are left out.
std::vector<std::vector<LanesToSearch>> lanesByEvent(const vm::Tables& tables, const ir::Module& module);

// Between two looks for eventless transitions, the lanes in which the answer can have changed.
struct EventlessReach {
    std::vector<vm::Range> byTransition; // for taking it
    vm::Range always{};                  // their guards depend on more than variables and states
};

// Nothing if the machine has no word to note the game's writes in, or if a guard calls the game.
std::optional<EventlessReach> eventlessReachOf(const vm::Tables& tables, const ir::Module& module);

} // namespace stateyard::lower
