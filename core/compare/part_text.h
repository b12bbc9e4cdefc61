// Words for the parts of a machine.
#pragma once

#include "core/compare/parts.h"
#include "core/model/state_names.h"

namespace stateyard::compare {

// "the state 'Shut/Locked'"
std::string titleOf(const StateNames& names, PartKind kind, const Element& element);
// What else a reader needs to know of a part that was added or removed. It can be empty.
std::string summaryOf(const StateNames& names, PartKind kind, const Element& element);
// The path of its state, or its own name.
std::string placeOf(const Machine& machine, PartKind kind, const Element& element);
// Each in backticks. Long texts often begin alike, so these begin near the first difference.
std::pair<std::string, std::string> excerptsOf(std::string_view before, std::string_view after);
// "transitions"
std::string_view pluralOf(PartKind kind);
// "variable"
std::string_view nounFor(Section section);

} // namespace stateyard::compare
