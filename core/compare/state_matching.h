// Finds which state of one version of a machine is which state of another.
#pragma once

#include "core/model/machine.h"

#include <map>

namespace stateyard::compare {

// From the states of `other` to those of `machine`. They are matched by identity, then by name, then by content.
std::map<StateHandle, StateHandle> matchStates(const Machine& machine, const Machine& other);

} // namespace stateyard::compare
