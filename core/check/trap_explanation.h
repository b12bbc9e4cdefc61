// Tells what it is about a situation that keeps a player stuck, by comparing it with those in which nobody is.
#pragma once

#include "core/check/traps.h"

namespace stateyard::check {

struct TrapExplanation {
    std::vector<StateId> leaves;
    std::vector<VariableId> variables;
};

// What the first words have, and the second do not.
TrapExplanation differencesOf(const explore::InstrumentedMachine& instrumented, std::span<const vm::Word> stuck,
                              std::span<const vm::Word> other);

// What differs from the most alike situation outside `trap`, which is `before` if none is more alike.
TrapExplanation explainTrap(const explore::Exploration& exploration, const Traps::Set& trap,
                            std::span<const vm::Word> stuck, explore::Situation before);

// In a level the cause and its effect lie in different objects, so this finds the first state that the step loses.
std::optional<StateId> firstStateLost(const explore::Exploration& exploration, explore::Situation before,
                                      std::span<const vm::Word> after);

} // namespace stateyard::check
