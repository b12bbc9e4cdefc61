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

// The earlier transition of the same state that leaves nothing for this one, if there is one.
std::optional<TransitionHandle> findShadowingTransition(const Machine& machine, TransitionHandle transition);

} // namespace stateyard::check
