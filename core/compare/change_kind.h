// The kinds of change between two versions of a machine.
#pragma once

#include "core/model/problem.h"

namespace stateyard::compare {

enum class ChangeKind : std::uint8_t { Added, Removed, Renamed, Moved, Changed, Layout };
constexpr std::array<std::string_view, 6> changeKindNames{"added", "removed", "renamed", "moved", "changed", "layout"};

// A diagram tells only Added, Removed and Changed apart.
using ChangeMarks = std::map<Element, ChangeKind>;

} // namespace stateyard::compare
