// A machine compiled for exploring: its usual program, with probes added (see probes.h).
#pragma once

#include "core/compile/compiler.h"
#include "core/explore/domains.h"
#include "core/support/expected.h"
#include "runtime/vm/private_access.h"
#include "stateyard/program.h"

namespace stateyard::explore {

struct Probe {
    enum class Kind : std::uint8_t {
        Effect,       // a host function without a result
        Result,       // a host function, where its result matters
        IdleResult,   // and where it does not
        IdleRandom,   // a draw that does not matter
        Input,        // a read of an input variable; for a collection it is given the position
        InputLength,  // a read of the length of an input list
        Delay,        // a timer or a delayed event is about to start; it is given the nanoseconds
        Dt,           // a read of dt that matters
        Update,       // update code that matters is running
        OverflowRisk, // code that may overflow is about to run
        Foreign,      // code that is never run
    };

    Kind kind = Kind::Effect;
    std::uint32_t subject = 0; // the function, the variable or the risk
};

// An event that the game may send.
struct ExternalEvent {
    EventId event{};
    std::string name;
    std::vector<Domain> fields{};
};

// Code that may overflow, or get a string from the game that is too long.
struct OverflowRisk {
    std::string limitation{}; // none if the search follows its values, and so would see that happen
    bool decides = false;     // then code that matters would be skipped

    auto operator<=>(const OverflowRisk&) const = default;
};

// What a search takes for granted, where the machine leaves it open.
struct Assumptions {
    std::vector<std::string> alsoSentByGame{}; // of the machine's unclear events
    // It follows every number that may overflow, and has the game give its largest values. That seldom ends.
    bool triesExtremes = false;
};

struct InstrumentedMachine {
    std::shared_ptr<const Program> program;
    compile::SourceMap sources;
    std::vector<Probe> probes;               // by function
    std::vector<Domain> results;             // by function, as far as the machine declares them
    std::vector<Domain> inputs;              // by variable; empty for any but an input that matters
    std::map<std::uint32_t, Domain> lengths; // of those that are lists
    std::vector<VariableId> writtenInputs;   // those of them that the machine writes too, which have no probe
    std::vector<std::vector<ExternalEvent>> externalEvents; // by event
    Domain random;
    std::vector<VariableId> kept;    // part of a situation
    std::vector<VariableId> leftOut; // neither that nor an input
    std::vector<OverflowRisk> risks;
    std::vector<std::string> internalEvents; // see Sender
    std::vector<std::string> unclearEvents;
    std::vector<StateId> foreignStates; // with foreign parts that another engine would act on
    bool keepsLastEvent = false;
    bool readsEventName = false;
    bool hasForeignCode = false;

    const vm::Tables& tables() const { return vm::tablesOf(*program); }
};

// Or the machine's first error.
Expected<InstrumentedMachine, Problem> instrument(const Machine& machine, const Assumptions& assumptions = {});

} // namespace stateyard::explore
