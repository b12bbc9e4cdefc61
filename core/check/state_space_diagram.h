// Explored situations as a flat machine, a state for each, so that the editor can draw them as it does any machine.
#pragma once

#include "core/explore/trace_builder.h"

namespace stateyard::check {

constexpr std::size_t maxDiagramSituations = 100;

// `situations` are expanded ones, in order, from the first. Those that are `stuck` come out red.
// Nothing if it has too many arrows to be read, or the time ran out.
std::optional<Machine> situationDiagramOf(const Machine& machine, explore::TraceBuilder& traceBuilder,
                                          const std::vector<explore::Situation>& situations,
                                          const std::vector<bool>& stuck);

} // namespace stateyard::check
