// Renames a field of an event, or a parameter of a function.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"

namespace stateyard::edit {

// `owner` is the event or the function.
std::optional<std::string> whyNotRenameField(const Machine& machine, DeclarationRef owner, std::size_t field,
                                             const std::string& name);
// Where one piece of code reads the field from several events, it is renamed in all of those.
void renameField(Draft& draft, std::size_t event, std::size_t field, const std::string& name);

} // namespace stateyard::edit
