// Plays the same random inputs on the runtime and on the reference interpreter, and compares all that they do.
#pragma once

#include "stateyard/instance.h"
#include "tests/runtime/reference/interpreter.h"

namespace stateyard::reference {

// As Interpreter::valuesOf.
std::vector<Value> valuesOf(const Instance& instance, VariableId variable);

// The runtime gets the machine by way of its file. Returns the first difference with the inputs that led to it, or
// nothing.
std::string findDifference(const Machine& machine, std::uint32_t seed, int inputs, Coverage& coverage);

// The same for a program that is meant to behave like the machine, and has its variables in the same order.
std::string findDifference(const Machine& machine, const std::shared_ptr<const Program>& program, std::uint32_t seed,
                           int inputs, Coverage& coverage);

} // namespace stateyard::reference
