// A machine, compiled for exploring. Its program is the usual one with probes added: calls to made-up host functions,
// through which the explorer learns what the code reads and decides what it gets.
#pragma once

#include "core/compile/compiler.h"
#include "core/explore/domains.h"
#include "core/support/expected.h"
#include "runtime/vm/insides.h"
#include "stateyard/program.h"

namespace stateyard::explore {

struct Probe {
    enum class Kind : std::uint8_t {
        Effect,     // a host function without a result
        Result,     // a host function, where its result matters
        IdleResult, // and where it does not
        IdleRandom, // a draw that does not matter
        Input,      // a read of an input variable
        Delay,      // a timer or a delayed event is about to start
        Dt,         // a read of dt that matters
        Update,     // update code that matters is running
        Scribble,   // a variable that is left out may be written
    };

    Kind kind = Kind::Effect;
    std::uint32_t subject = 0; // the function or the variable
};

// An event that the game may send.
struct Stimulus {
    EventId event{};
    std::string name;
    std::vector<Domain> fields{};
};

struct Subject {
    std::shared_ptr<const Program> program;
    SourceMap sources;
    std::vector<Probe> probes;                  // by function
    std::vector<Domain> results;                // by function, as far as the machine declares them
    std::vector<Domain> inputs;                 // by variable; empty for any but an input that matters
    std::vector<VariableId> writtenInputs;      // those of them that the machine writes too, which have no probe
    std::vector<std::vector<Stimulus>> stimuli; // by event
    Domain random;
    std::vector<VariableId> kept;    // part of a situation
    std::vector<VariableId> leftOut; // neither that nor an input
    bool keepsLastEvent = false;
    bool readsEventName = false;
    bool hasForeignCode = false;

    const vm::Tables& tables() const { return vm::tablesOf(*program); }
};

// Or the machine's first error.
Expected<Subject, Problem> prepare(const Machine& machine);

} // namespace stateyard::explore
