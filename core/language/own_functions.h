// The functions that a machine defines itself. Each call is replaced by the function's body, so the analyses and the
// targets never meet one.
#pragma once

#include "core/ir/ir.h"
#include "core/language/syntax.h"
#include "runtime/vm/tables.h"

#include <array>
#include <set>

namespace stateyard::language {

// These keep a step short, and a program small.
constexpr double mostLoopTurns = 100'000;
constexpr double mostWork = 10'000'000;
constexpr double mostCalledParts = 100'000;
constexpr double mostCalledPartsInMachine = 1'000'000;

// What a number can be. Of a constant without limits, the game may set any value, unless a loop relies on it.
struct KnownBounds {
    // Which limits such a constant gets from its value.
    enum Limiting : std::uint8_t { Nothing, Max, MinAndMax };

    std::array<ir::Bounds, 3> byLimiting{};
    std::set<std::uint32_t> constants{};

    static KnownBounds fixed(ir::Bounds bounds) { return {{bounds, bounds, bounds}}; }
};

// What a piece of code can do, with the functions that it calls.
struct CodeSummary {
    bool writes = false; // a variable, or a queue of events
    bool logs = false;
    bool needsStep = false; // it uses what an invariant cannot: the game, chance, the event, dt or the log
    double loopTurns = 0;
    double work = 0;     // operations that one run of it can do
    double ownParts = 0; // statements, operators and values
    double calledParts = 0;
    std::uint32_t depth = 0;   // of its tree
    std::uint32_t nesting = 0; // of branches and loops
    std::optional<KnownBounds> results{};
};

struct OwnFunction {
    vm::Function signature;
    std::uint32_t position = 0; // among the machine's declared functions
    Block body{};               // once it is checked
    CodeSummary summary{};
};

struct OwnFunctions {
    std::vector<OwnFunction> all;
};

} // namespace stateyard::language
