// Takes the inputs of a run from one version of a machine to the next.
#pragma once

#include "core/simulate/recording.h"
#include "core/simulate/renames.h"

namespace stateyard {

struct CarriedOver {
    Script script; // step for step
    std::size_t shelved = 0;
};

CarriedOver carryOver(const Script& script, const Program& from, const Renames& renames, const Program& to);

} // namespace stateyard
