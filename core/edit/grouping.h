// Wraps states in a new parent, and takes a parent away from around its children.
#pragma once

#include "core/edit/edit.h"

namespace stateyard::edit {

// None of the states may lie inside another.
std::optional<std::string> whyNotGroup(const Machine& machine, const std::vector<StateHandle>& states);
StateHandle group(Draft& draft, const std::vector<StateHandle>& states, const Box& view);

std::optional<std::string> whyNotUngroup(const Machine& machine, StateHandle handle);
// Arrows into it go to its initial state, and each child gets a copy of the transitions out of it.
// Its first child gets its note.
void ungroup(Draft& draft, StateHandle handle);

} // namespace stateyard::edit
