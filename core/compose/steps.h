// The steps of an expansion, in the order in which they run.
#pragma once

#include "core/compose/expansion.h"

namespace stateyard::compose {

// Copies the states and transitions of each use, and makes its scope.
void pasteStates(Expansion& expansion, std::optional<OneUse> only);
void pasteDeclarations(Expansion& expansion);
// Points targets and initial states at the copies, and gives triggers the events of the whole.
void linkTransitions(Expansion& expansion);
void expandCode(Expansion& expansion);
// Mistakes in the uses, wires and outcomes of the outermost machine. Those of a used file show when it is checked.
void checkUses(Expansion& expansion);

// For a mistake in how that scope fits the rest.
void reportAt(Expansion& expansion, ScopeId scope, std::string message);

} // namespace stateyard::compose
