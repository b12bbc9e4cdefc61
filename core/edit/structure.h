// Edits that change the tree of states, each leaving the machine whole.
#pragma once

#include "core/edit/edit.h"

#include <span>

namespace stateyard::edit {

// `wanted`, or "wanted 2" and so on if a child of `parent` has that name.
std::string freeStateName(const Machine& machine, StateHandle parent, const std::string& wanted);

// The same, and no object anywhere has that name.
std::string freeObjectName(const Machine& machine, StateHandle parent, const std::string& wanted);

// A '/' separates the parts of a path, so in a state's name it is stored as U+2215, which looks the same.
std::string storedName(StateHandle state, std::string typed);

// Why the state cannot take that stored name, if it cannot.
std::optional<std::string> whyNotRename(const Machine& machine, StateHandle state, std::string_view name);

// Those of `states` that lie inside none of the others, without the machine itself.
std::vector<StateHandle> outermost(const Machine& machine, std::span<const StateHandle> states);

// Removes the states, all inside them, and the transitions that lead nowhere else.
void removeStates(Draft& draft, std::span<const StateHandle> states);

bool canAddState(const Machine& machine, StateHandle parent);
bool canReparent(const Machine& machine, StateHandle state, StateHandle parent);
// The state stays where it is on the canvas, comes last among its new siblings, and is renamed if one has its name.
// An initial state that moves deeper into its parent is still where that parent starts.
void reparent(Draft& draft, StateHandle state, StateHandle parent);

// Leaves `initial` out where the default gives the same.
void setStarts(Draft& draft, StateHandle state, const std::vector<StateRef>& starts);

// The transition comes last among those of its new source.
void changeSource(Draft& draft, TransitionHandle transition, StateHandle source);

// These move it to that position among its siblings, which is its priority.
void reorder(Draft& draft, StateHandle state, std::size_t position);
void reorder(Draft& draft, TransitionHandle transition, std::size_t position);

} // namespace stateyard::edit
