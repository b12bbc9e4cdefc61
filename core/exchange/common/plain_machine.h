// A machine in the terms that every statechart format has: no uses, no wires, and done events in place of outcomes.
#pragma once

#include "core/model/machine.h"
#include "core/support/expected.h"

namespace stateyard::exchange::inline common {

struct PlainMachine {
    Machine machine;
    std::vector<std::string> losses{};
};

// Or why its uses cannot be pasted in.
Expected<PlainMachine, std::string> plainMachineOf(const Machine& machine);

} // namespace stateyard::exchange::inline common
