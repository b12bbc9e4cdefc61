// Takes the checks and clamps that can never act out of the designer's code.
#pragma once

#include "core/ir/ir.h"

namespace stateyard::ir {

void removeNeedlessChecks(Module& module);

} // namespace stateyard::ir
