// Replaces uses by what they stand for, as states and code that a file can hold.
#pragma once

#include "core/compose/expansion.h"
#include "core/edit/edit.h"

namespace stateyard::edit {

// The machine must have no errors. Its wires and its "done" triggers stay.
Machine withUsesPasted(const compose::Expansion& expansion);

// The same for one use. The uses inside it stay uses, unless their events would then get other names.
void pasteUse(Draft& draft, StateHandle use);

} // namespace stateyard::edit
