// The keys and ids that an exported config gives to states, and the targets that lead to them.
#pragma once

#include "core/model/machine.h"

namespace stateyard::exchange::xstate {

class StatePaths {
public:
    explicit StatePaths(const Machine& machine);

    const std::string& keyOf(StateHandle state) const { return keys_[indexOf(state)]; }
    // The id that it was imported with, or else XState's default.
    std::string idOf(StateHandle state) const;
    // "#Door.Shut.Locked"
    std::string absolute(const StateRef& target) const;
    // The shortest way for a transition of `source` to write it.
    std::string from(StateHandle source, const StateRef& target) const;
    // "Shut.Locked"
    std::string below(StateHandle outer, StateHandle inner) const;

private:
    const Machine& machine_;
    std::vector<std::string> keys_;
};

} // namespace stateyard::exchange::xstate
