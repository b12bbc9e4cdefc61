// What the diagram alone shows to be suspect. It is quick enough to run after every edit.
#pragma once

#include "core/compile/compiler.h"

namespace stateyard {

// Warnings, each with a concern, the silenced ones included. There are none while the machine has errors.
std::vector<Problem> lint(const Machine& machine, const Compilation& compilation);

// Without those that one of the explorer's findings says better.
std::vector<Problem> withoutDuplicates(std::vector<Problem> warnings, const std::vector<Problem>& findings);

struct UnhandledEvent {
    Place place; // where it is raised or sent
    std::string name;
    std::optional<std::string> meant; // one that is heard, and is spelled much the same
};

std::vector<UnhandledEvent> unhandledEvents(const Compilation& compilation);

// The earlier transition of the same state that leaves nothing for this one, if there is one.
std::optional<TransitionHandle> findShadowingTransition(const Machine& machine, TransitionHandle transition);

} // namespace stateyard
