// Takes the inputs of a run from one version of a machine to the next.
#pragma once

#include "core/simulate/recording.h"
#include "core/simulate/renames.h"

namespace stateyard {

struct MigratedScript {
    Script script; // step for step
    std::size_t shelved = 0;
};

MigratedScript migrateScript(const Script& script, const Program& from, const Renames& renames, const Program& to);

} // namespace stateyard
