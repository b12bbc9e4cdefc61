// From an instance to what a save holds.
#pragma once

#include "runtime/save/saved.h"
#include "runtime/vm/tables.h"

namespace stateyard {
class Instance;
}

namespace stateyard::save {

Saved capture(const Instance& instance);
NamedValue namedValueOf(std::string name, Value value);
NamedValue namedValueOf(const vm::Tables& tables, std::string name, const vm::Cell& cell, const vm::Word* base);
Event eventOf(const vm::Tables& tables, const vm::Word* record);

} // namespace stateyard::save
