// Makes a machine from another tool readable on our canvas, keeping the places that its author chose.
#pragma once

#include "core/model/text_metrics.h"

namespace stateyard::layout {

// Lays out a machine that has no places. In one that has, it places the rest and makes room for text. A machine in
// which all is placed and fits is left as it is.
void layOutImported(Machine& machine, const Metrics& metrics);

} // namespace stateyard::layout
