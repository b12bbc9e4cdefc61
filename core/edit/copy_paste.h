// Cut, copy and paste. A fragment is a small machine, so that the clipboard holds an ordinary machine file.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"

namespace stateyard::edit {

// Those of `all` that the fragment uses.
Declarations declarationsNeeded(const Machine& fragment, const Declarations& all);

// The selected states, or else the selected transitions, with the declarations that they need. Places are on the
// canvas.
Machine clip(const Machine& machine, const std::vector<Element>& selection);

// Of a copied fragment, or of any other machine, whose states are then its top-level ones.
std::vector<StateHandle> fragmentStates(const Machine& fragment);
const std::vector<Annotation>& fragmentAnnotations(const Machine& fragment);
// Why it does not fit in `parent`, if it does not.
std::optional<std::string> whyNotPaste(const Machine& machine, const Machine& fragment, StateHandle parent);

// States go into `parent`, moved by `offset` on the canvas; transitions alone go on it. Gives what it made.
// A declaration is added if the machine lacks it, and under another name if the machine has one that differs.
std::vector<Element> paste(Draft& draft, Machine fragment, StateHandle parent, Point offset);

} // namespace stateyard::edit
