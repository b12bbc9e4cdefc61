// The names that belong to one piece of code: its locals and, in a function, the parameters.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"

namespace stateyard::edit {

// None unless the place is a function's body.
std::vector<Field> parametersAt(const Machine& machine, const Place& place);
bool isLocalAt(const Machine& machine, const Place& place, const std::string& name);

std::optional<std::string> whyNotRenameLocal(const Machine& machine, const Place& place, const std::string& old,
                                             const std::string& name);
// All that have this name in the piece of code are renamed together.
void renameLocal(Draft& draft, const Place& place, const std::string& old, const std::string& name);

} // namespace stateyard::edit
