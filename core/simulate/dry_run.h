// Tries an event without changing anything, to tell what it would do, or why it would do nothing.
// The program must be one that was compiled for the tools.
#pragma once

#include "core/simulate/simulation.h"

namespace stateyard::simulate {

struct FalseGuard {
    TransitionId transition{};
    std::string values; // "tries is 3, event.key is 'iron'"
};

struct DryRunResult {
    std::vector<TransitionId> taken; // for the event itself, not for what follows from it
    std::vector<FalseGuard> falseGuards;
};

DryRunResult dryRun(Simulation& simulation, const command::Send& send);

// Nothing unless the transition has a weight, and the command takes it if this is chosen first.
std::optional<command::Choose> choiceThatTakes(Simulation& simulation, const Command& command, TransitionId transition);

// An event, with values for its fields, that would take the transition now. Failing that, the likeliest try, whose
// dry run says why not. Nothing if the transition waits for no event that can be sent.
std::optional<command::Send> findEventForTransition(Simulation& simulation, TransitionId transition,
                                                    std::size_t mostTries);

} // namespace stateyard::simulate
