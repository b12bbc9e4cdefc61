// A machine compiled for exploring: its usual program, with probes added (see probes.h).
#pragma once

#include "core/compile/compiler.h"
#include "core/explore/abstraction.h"
#include "core/explore/domains.h"
#include "core/explore/search_control.h"
#include "core/explore/value_use.h"
#include "core/support/expected.h"
#include "runtime/vm/private_access.h"
#include "stateyard/program.h"

namespace stateyard::explore {

// An event that the game may send.
struct ExternalEvent {
    EventId event{};
    std::string name;
    std::vector<Domain> fields{};
    double alikeMoves = 1; // that each stands for, which differ only in fields that do not matter
};

// Code that may overflow, or get a string from the game that is too long.
struct OverflowRisk {
    std::string limitation{}; // none if the search follows its values, and so would see that happen
    bool decides = false;     // then code that matters would be skipped

    auto operator<=>(const OverflowRisk&) const = default;
};

constexpr double everyInt = 0x1p32;

// What a search takes for granted, where the machine leaves it open.
struct Assumptions {
    std::vector<std::string> alsoSentByGame{}; // of the machine's unclear events
    // It follows every number that may overflow, and has the game give its largest values. That seldom ends.
    bool triesExtremes = false;
    bool keepsEveryInt = false;                // from the game, even where one value could stand for several
    bool keepsEveryValue = false;              // no value stands for others, and no counter is held
    std::map<VariableId, ValueUse> alsoKept{}; // with what a later version of the machine does with them
    LoadedRanges loaded{};
    // Above zero, the machine is an abstraction that follows no number with more values than this.
    double mostValuesFollowed = 0;
    bool tracksFootprints = false;
};

struct VariableFacts {
    VariableRange range;
    ValueUse use;
};

struct InstrumentedMachine {
    std::shared_ptr<const Program> program;
    std::shared_ptr<const ir::Module> code; // what the program was assembled from
    compile::SourceMap sources;
    std::vector<Probe> probes;               // by function
    std::vector<Domain> results;             // by function, as far as the machine declares them
    std::vector<Domain> inputs;              // by variable; empty for any but an input that matters
    std::map<std::uint32_t, Domain> lengths; // of those that are lists
    std::vector<VariableId> writtenInputs;   // those of them that the machine writes too, which have no probe
    std::vector<std::vector<ExternalEvent>> externalEvents; // by event
    Domain random;
    std::vector<VariableId> kept;     // part of a situation
    std::vector<VariableId> leftOut;  // neither that nor an input
    std::vector<VariableFacts> facts; // by variable
    std::vector<Counter> counters;
    std::optional<Abstraction> abstraction;
    std::vector<OverflowRisk> risks;
    std::vector<std::string> internalEvents; // see Sender
    std::vector<std::string> unclearEvents;
    std::vector<StateId> foreignStates; // with foreign parts that another engine would act on
    bool keepsLastEvent = false;
    bool readsEventName = false;
    bool hasForeignCode = false;

    const vm::Tables& tables() const { return vm::tablesOf(*program); }
};

// With what the search takes for granted.
Completeness completenessOf(const InstrumentedMachine& instrumented, Method method, double situations);

// Or the machine's first error.
Expected<InstrumentedMachine, Problem> instrument(const Machine& machine, const Assumptions& assumptions = {});

} // namespace stateyard::explore
