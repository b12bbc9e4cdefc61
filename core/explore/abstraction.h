// Rewrites a machine's code so that it no longer works out the numbers that have too many values. A comparison of such
// an unknown number can go either way, and any running timer can fire next. The result can do all that the machine can
// do, and more. So what never happens in it, never happens.
#pragma once

#include "core/explore/counter.h"
#include "core/explore/probe_calls.h"
#include "core/explore/relevance.h"

namespace stateyard::explore {

struct Abstraction {
    // Within one step, its comparisons agree with each other.
    struct Unknown {
        enum class Kind : std::uint8_t { Variable, Input, Field, Answer, Difference };

        Kind kind = Kind::Variable;
        std::uint32_t subject = 0; // the variable or the field's key
        ir::Bounds bounds{};
        bool isWhole = false;
        std::uint32_t other = 0; // of a difference: the variable that is taken from the subject
    };
    // The probe is given the other number.
    struct Comparison {
        std::uint32_t unknown = 0;
        ir::Op op = ir::Op::Less;
    };
    struct Assignment {
        std::uint32_t unknown = 0;
        ir::Bounds bounds{};
    };
    // What may go wrong in a real run, where the abstraction cannot tell.
    struct Doubt {
        CodeSite site;
        bool isZeroDelay = false; // or else a run-time error
    };

    // The last three are by the subjects of their probes.
    std::vector<Unknown> unknowns;
    std::vector<Comparison> comparisons;
    std::vector<Assignment> assignments;
    std::vector<Doubt> doubts;
    std::vector<VariableId> unknownVariables; // those that matter
    OverflowChecks mayOverflow;               // in the new code
    bool isUsable = true;                     // no unknown number picks an item that is known
};

struct AbstractionInput {
    const Relevance& relevance;
    const ValueRanges& ranges;
    double mostValuesFollowed = 0;
};

// Changes the module and the tables' functions, adds to the probes, and drops the counters that it does not follow.
Abstraction abstract(compile::Context& context, ir::Module& module, const AbstractionInput& input,
                     std::vector<Counter>& counters, std::vector<Probe>& probes);

} // namespace stateyard::explore
