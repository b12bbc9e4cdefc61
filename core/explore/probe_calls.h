// A probe is a call to a made-up host function, through which the explorer learns what the code reads and decides what
// it gets.
#pragma once

#include "core/ir/ir.h"
#include "runtime/vm/tables.h"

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
        Weight,       // it is given the weight of a transition
        Dt,           // a read of dt that matters
        Update,       // update code that matters is running
        OverflowRisk, // code that may overflow is about to run
        Foreign,      // code that is never run
        // See abstraction.h.
        Guess,
        Compare,
        Forget,
        Doubt,
        RunsUpdate,
        // See symbolic/footprint.h.
        CodeBegins,
        Read, // it is given the position in a collection
        Write,
        ReadLane,
        CancelEvents,
    };

    Kind kind = Kind::Effect;
    std::uint32_t subject = 0; // such as the function, the variable or the risk
};

// A made-up function has no name.
inline bool isProbe(const vm::Tables& tables, const ir::Node& node) {
    return node.op == ir::Op::HostCall && tables.functions[node.symbol].name.empty();
}

class ProbeCalls {
public:
    // It adds to the tables' functions, and to `probes`, which is by function.
    ProbeCalls(vm::Tables& tables, ir::Module& module, std::vector<Probe>& probes)
        : tables_(tables), module_(module), probes_(probes) {}

    ir::Node operator()(Probe probe, ir::Type result = ir::voidType, std::vector<ir::Node> arguments = {},
                        std::uint32_t fault = ir::none) {
        const auto [entry, isNew] =
            functions_.try_emplace({probe.kind, probe.subject}, static_cast<std::uint32_t>(tables_.functions.size()));
        if (isNew) {
            vm::Function& function = tables_.functions.emplace_back();
            for (const ir::Node& argument : arguments)
                function.parameters.push_back({.name = {}, .type = valueTypeOf(argument.type)});
            if (result != ir::voidType)
                function.result = {.name = {}, .type = valueTypeOf(result)};
            probes_.push_back(probe);
        }
        if (fault == ir::none) {
            fault = static_cast<std::uint32_t>(module_.faults.size());
            module_.faults.push_back({FaultKind::WrongValue, site, {}});
        }
        return {.op = ir::Op::HostCall,
                .type = result,
                .symbol = entry->second,
                .fault = fault,
                .operands = std::move(arguments)};
    }

    CodeSite site; // of the code in hand

private:
    vm::Tables& tables_;
    ir::Module& module_;
    std::vector<Probe>& probes_;
    std::map<std::pair<Probe::Kind, std::uint32_t>, std::uint32_t> functions_;
};

} // namespace stateyard::explore
