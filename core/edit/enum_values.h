// Changes the list of an enum's values, and carries each value that is renamed into all that uses it.
#pragma once

#include "core/edit/edit.h"

namespace stateyard::edit {

using EnumValueList = std::vector<std::string>;

// From old names to new. A value that has gone is renamed to a new one that stands in its place, or, where as many
// have come as gone, to the new ones in order. A value that is in both lists is itself, wherever it stands.
std::map<std::string, std::string> renamedValues(const EnumValueList& before, const EnumValueList& after);

// `enumeration` is its position among the declarations.
std::optional<std::string> whyNotSetValues(const Machine& machine, std::size_t enumeration,
                                           const EnumValueList& values);
void setEnumValues(Draft& draft, std::size_t enumeration, const EnumValueList& values);

} // namespace stateyard::edit
