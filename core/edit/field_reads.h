// Which events can supply the field where code reads `event.FIELD`.
#pragma once

#include "core/model/problem.h"

#include <map>
#include <set>

namespace stateyard::edit {

// Events by their position among the declarations.
using EventSet = std::set<std::size_t>;
using FieldReads = std::map<std::pair<Element, CodePart>, EventSet>;

// An entry for each piece of code that reads a field of that name.
FieldReads readsOfField(const Machine& machine, const std::string& name);

} // namespace stateyard::edit
