// Finds what was renamed between two versions, so that code which only followed a rename does not count as changed.
#pragma once

#include "core/compare/version.h"

namespace stateyard::compare {

// By its name in the older version.
struct Named {
    // In the order in which they are renamed.
    enum class Kind : std::uint8_t { State, Symbol, EnumValue, Field };

    Kind kind = Kind::State;
    std::string name;
    StateHandle state{}; // the shared handle
    Section section{};   // of a symbol
    std::string owner{}; // the enum or the event

    auto operator<=>(const Named&) const = default;
};

// With the new names.
using Renames = std::map<Named, std::string>;

Renames findRenames(const Version& older, const Version& newer);

// The version has had the renames `had`, and is to have `wanted` instead. All that refers to them follows. A
// declaration whose name is in the way gets another, and the result has those.
Renames applyRenames(Version& version, const Renames& had, const Renames& wanted);

std::string nameAfter(const Renames& renames, const Named& named);

} // namespace stateyard::compare
