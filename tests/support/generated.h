// Large machines of regular shapes, for tests and benchmarks.
#pragma once

#include "core/model/machine.h"

#include <array>

namespace stateyard::test {

// States S0, S1, ... without places, `fan` to a parent. Each has two transitions, nine in ten of them to a sibling.
Machine generatedMachine(int count, int fan = 10, unsigned seed = 1);

// The ways in which a machine can be large. Without places.
enum class Shape : std::uint8_t { Siblings, Ring, Regions, FanOut, FanIn, Parallel, Guards, Loops, Rows, Weights };
inline constexpr std::array shapeNames{"siblings",        "ring",   "regions", "fan-out", "fan-in",
                                       "parallel-arrows", "guards", "loops",   "rows",    "weights"};
Machine machineOfShape(Shape shape, int count);

} // namespace stateyard::test
