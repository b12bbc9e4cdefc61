// The events of a machine as its users see them.
#pragma once

#include "core/model/machine.h"
#include "runtime/vm/unicode.h"

#include <set>

namespace stateyard::compose {

using NameSet = std::set<std::string, vm::NameOrder>;

// Each includes the events of the machines that it uses.
struct EventInterface {
    NameSet declared;
    NameSet heard;
    NameSet emitted;
    NameSet hidden; // private to each use
    // The ends of wires and what its objects emit, unless it declares them itself. The player cannot send these.
    NameSet automatic;
    // What a holder can send it and hear from it, in the order of their first mention.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    bool hearsAll = false; // it has a transition on *
};

// The machines must outlive it.
class EventInterfaces {
public:
    const EventInterface& of(const Machine& machine);

private:
    std::map<const Machine*, EventInterface> known_;
};

// False if it has a function of its own by that name.
bool hasBuiltInEmit(const Machine& machine);

} // namespace stateyard::compose
