// Finds the steps that lead into a trap, and the transition that causes each.
#pragma once

#include "core/check/traps.h"
#include "core/explore/trace_builder.h"

namespace stateyard::check {

// For each goal, and for dead ends.
constexpr std::size_t mostTraps = 20;

struct TrapEntries {
    // The cause is the machine itself if it starts in the trap, or only time passes.
    std::vector<std::pair<Element, explore::TraceStep>> found;
    bool hasMore = false;
};

// Of a step's transitions, the last that writes a variable that matters, or else the last that goes anywhere.
Element causeOf(const explore::InstrumentedMachine& instrumented, std::span<const TransitionId> taken);

// From outside both `trap` and `around`: the nearest for each cause and the state that it leads to.
TrapEntries findTrapEntries(explore::TraceBuilder& traceBuilder, const Traps::Set& trap, const Traps::Set& around,
                            std::size_t most);

} // namespace stateyard::check
