// Makes a draft equal to another version of its machine, with the smallest edit.
#pragma once

#include "core/edit/edit.h"

namespace stateyard::edit {

// `wanted` has the draft's handles for all that the two share, and handles past the draft's for the rest.
void assignMachine(Draft& draft, const Machine& wanted);

} // namespace stateyard::edit
