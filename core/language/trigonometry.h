// The built-in functions sin, cos, atan2 and hypot.
#pragma once

#include "core/ir/builder.h"

namespace stateyard::language::trigonometry {

ir::Node defineSin(ir::Builder& builder, std::span<ir::Node> arguments);
ir::Node defineCos(ir::Builder& builder, std::span<ir::Node> arguments);
ir::Node defineAtan2(ir::Builder& builder, std::span<ir::Node> arguments);
ir::Node defineHypot(ir::Builder& builder, std::span<ir::Node> arguments);

} // namespace stateyard::language::trigonometry
