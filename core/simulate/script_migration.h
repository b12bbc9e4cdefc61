// Migrates the inputs of a run from one version of a machine to the next.
#pragma once

#include "core/simulate/recording.h"
#include "core/simulate/renames.h"

namespace stateyard::simulate {

struct MigratedScript {
    RunInputs script; // step for step
    std::size_t shelved = 0;
};

MigratedScript migrateScript(const RunInputs& script, const Program& from, const Renames& renames, const Program& to);

} // namespace stateyard::simulate
