// How a scenario names one alternative of a weighted choice.
#pragma once

#include "core/simulate/command.h"

namespace stateyard::simulate {

bool isNamedBy(const vm::Tables& tables, std::uint32_t transition, const command::Choose& choose);
// By its target, unless it has none or another alternative has the same.
command::Choose commandToChoose(const vm::Tables& tables, std::uint32_t transition);

} // namespace stateyard::simulate
