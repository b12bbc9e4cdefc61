// The built-in function pow.
#pragma once

#include "core/ir/builder.h"

namespace stateyard::power {

ir::Node define(ir::Builder& builder, std::span<ir::Node> arguments);

} // namespace stateyard::power
