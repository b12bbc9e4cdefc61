// The built-in function pow.
#pragma once

#include "core/ir/builder.h"

namespace stateyard::language::power {

ir::Node define(ir::Builder& builder, std::span<ir::Node> arguments);

} // namespace stateyard::language::power
