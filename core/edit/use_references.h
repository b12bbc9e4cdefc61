// Keeps wires, outcomes, the events of objects and the stage in step with edits to the states that they name.
#pragma once

#include "core/edit/edit.h"

namespace stateyard::edit {

// `edit` has been made to the draft.
void followUses(Draft& draft, const Edit& edit);

// The object that the event belongs to.
std::optional<StateHandle> objectOf(const Machine& machine, std::string_view event);

// For a wire that lies outside these states: how many of its ends are objects at or inside them. Otherwise 0.
int wiredEndsAmong(const Machine& machine, TransitionHandle transition, const std::vector<StateHandle>& states);

// Gives each use the file that `moved` gives for its present one.
void moveUsedFiles(Draft& draft, const std::function<std::string(const std::string&)>& moved);

} // namespace stateyard::edit
