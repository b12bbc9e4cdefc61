#include "core/lower/early_guards.h"

namespace stateyard::lower {

bool mayReachTheGame(const ir::Node& node) {
    return (node.op >= ir::Op::CheckRange && node.op <= ir::Op::Service) || node.fault != ir::none;
}

bool canTryGuardsEarly(const vm::Tables& tables, const ir::Module& module) {
    if (!tables.hasUpdateCode || !tables.hasEventless)
        return false;
    // The last lanes whose update code does each of these. Lane 0 is after no lane, so it also stands for none.
    std::uint32_t lastRunning = 0;
    std::uint32_t lastReaching = 0;
    std::vector<std::uint32_t> lastWriting(tables.variables.size());
    for (const vm::State& state : tables.states) {
        if (state.update == vm::none)
            continue;
        lastRunning = std::max(lastRunning, state.lane);
        forEachNode(codeOf(module, state.update), [&](const ir::Node& node) {
            if (mayReachTheGame(node))
                lastReaching = std::max(lastReaching, state.lane);
            if (node.writesVariable())
                lastWriting[node.symbol] = std::max(lastWriting[node.symbol], state.lane);
        });
    }
    for (const vm::State& state : tables.states) {
        const auto mustWait = [&](const ir::Node& node) {
            if (node.readsVariable())
                return std::max(lastReaching, lastWriting[node.symbol]) > state.lane;
            return mayReachTheGame(node) && lastRunning > state.lane;
        };
        for (const std::uint32_t transition : state.eventless.of(tables.lists)) {
            const vm::Transition& row = tables.transitions[transition];
            if (row.weight != vm::none || anyNode(codeOf(module, row.guard), mustWait))
                return false;
        }
    }
    return true;
}

} // namespace stateyard::lower
