// Makes room in a diagram of changes.
#pragma once

#include "core/compare/change_kind.h"
#include "editor/document/document.h"

namespace stateyard::document {

// A state of a combined diagram has the rows and the children of both versions.
void fitMarkedStates(Document& document, const compare::ChangeMarks& marks);

} // namespace stateyard::document
