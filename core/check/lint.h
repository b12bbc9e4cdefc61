// Warns of likely mistakes from the machine's structure alone. It is quick enough to run after every edit.
#pragma once

#include "core/compile/compiler.h"

namespace stateyard::check {

// Warnings, each with a rule, the silenced ones included. There are none while the machine has errors.
std::vector<Problem> lint(const Machine& machine, const compile::Compilation& compilation);

// Without those that one of the explorer's findings says better.
std::vector<Problem> withoutDuplicates(std::vector<Problem> warnings, const std::vector<Problem>& findings);

struct UnhandledEvent {
    Place place; // where it is raised or sent
    std::string name;
    std::optional<std::string> meant; // one that is handled, and is spelled much the same
};

std::vector<UnhandledEvent> unhandledEvents(const compile::Compilation& compilation);

// For each transition of the state that has one: the earlier one that leaves nothing for it.
std::map<TransitionHandle, TransitionHandle> shadowedTransitions(const Machine& machine, StateHandle state);

} // namespace stateyard::check
