// Fits a saved value to a variable or a field whose type or limits may have been edited since.
#pragma once

#include "runtime/save/saved.h"
#include "runtime/vm/tables.h"

namespace stateyard::save {

// The cell holds its initial value. Each loss adds a line to `changes`, which begins with `subject`.
void placeValue(const vm::Tables& tables, const NamedValue& saved, const vm::Cell& cell, vm::Word* base,
                const std::string& subject, std::vector<std::string>& changes);

} // namespace stateyard::save
