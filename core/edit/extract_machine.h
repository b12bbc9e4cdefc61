// Moves states into a machine of their own, which a state in their place then uses.
#pragma once

#include "core/edit/edit.h"
#include "core/support/expected.h"

namespace stateyard::edit {

struct MachineExtraction {
    std::vector<StateHandle> states; // none inside another. One state with children stays, and gives up its inside
    std::string name;
    std::string file; // from the folder of the machine that they leave
    Box view{};       // for a new state around several
};

struct ExtractedMachine {
    Machine machine;
    StateHandle use{};
};

// Why the machine would not behave as before, if it would not.
std::optional<std::string> whyNotExtract(const Machine& machine, const MachineExtraction& extraction);
// Every variable stays where it is, and is shared. An arrow that leaves the states leads to an outcome.
ExtractedMachine extractMachine(Draft& draft, const MachineExtraction& extraction);

} // namespace stateyard::edit
