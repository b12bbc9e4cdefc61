// Which state can lead to which, if every guard may hold and every event may come.
#pragma once

#include "core/compile/compiler.h"
#include "runtime/vm/tables.h"

namespace stateyard::check {

class StateGraph {
public:
    explicit StateGraph(const vm::Tables& tables);

    // The outermost of them.
    const std::vector<StateId>& withNoWayIn() const { return withNoWayIn_; }
    // The leaves of each group. A machine that cannot finish may have one group to end up in: its main loop.
    const std::vector<std::vector<StateId>>& withNoWayOut() const { return withNoWayOut_; }

private:
    std::vector<StateId> withNoWayIn_;
    std::vector<std::vector<StateId>> withNoWayOut_;
};

struct EventlessCycle {
    TransitionId transition{};
    std::vector<StateId> states;
};

// Those that nothing can break once they have begun. Most cycles with guards are meant, and are left to the explorer.
std::vector<EventlessCycle> eventlessCycles(const Machine& machine, const vm::Tables& tables,
                                            const compile::SourceMap& sources);

// Whether asking twice gives the same: the guard calls neither the game nor random().
bool isPureGuard(std::string_view guard);

} // namespace stateyard::check
