// Bounds every number that a machine can work out. Few guards are understood, so a range can be too wide, but never
// too narrow.
#pragma once

#include "core/compile/context.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace stateyard::explore {

using OverflowChecks = std::unordered_set<const ir::Node*>;

struct VariableRange {
    ir::Bounds always;
    ir::Bounds soon; // within ten million steps
};
// The variables whose first value can come from a saved game.
using LoadedRanges = std::map<VariableId, VariableRange>;

struct ValueRanges {
    // The checks for an overflow that may fail within ten million steps. A step is one microstep or one update.
    OverflowChecks mayOverflow;
    // These hold for any number of steps.
    std::unordered_map<const ir::Node*, ir::Bounds> byNode;
    std::vector<ir::Bounds> byVariable;
    std::vector<ir::Bounds> soonByVariable{};

    // Of a number in the designer's code.
    ir::Bounds of(const ir::Node& number) const;
    std::optional<double> constantOf(const ir::Node& value) const;
};

inline bool isNumber(ir::Type type) {
    return type == ir::intType || type == ir::longType || type == ir::floatType;
}

// `sentByGame` is by event.
ValueRanges rangesOf(const compile::Context& context, const ir::Module& module, const std::vector<bool>& sentByGame,
                     const LoadedRanges& loaded);

} // namespace stateyard::explore
