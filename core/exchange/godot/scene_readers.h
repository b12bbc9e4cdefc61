// The two kinds of state machine that a Godot scene can hold.
#pragma once

#include "core/exchange/common/machine_builder.h"
#include "core/exchange/godot/scene_file.h"

namespace stateyard::exchange::godot {

// Each adds one child of the machine for each that it finds.
void addStateCharts(const SceneFile& file, MachineBuilder& builder);
void addAnimationStateMachines(const SceneFile& file, MachineBuilder& builder);

// An Expression of Godot, with our names for its random numbers.
std::string translatedExpression(const std::string& expression, MachineBuilder& builder);

} // namespace stateyard::exchange::godot
