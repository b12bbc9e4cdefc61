// What can be changed in each kind of part.
#pragma once

#include "core/compare/parts.h"
#include "core/compare/value_merge.h"
#include "core/model/state_names.h"

namespace stateyard::compare {

struct Property {
    enum class Role : std::uint8_t { Meaning, Layout, Id };

    std::string_view title; // "the guard"
    Role role = Role::Meaning;
    std::function<bool(const Content&, const Content&)> isSame;
    std::function<void(Content& to, const Content& from)> copy;
    // The base is null if both sides added the part.
    std::function<void(Content& ours, const Content* base, const Content& theirs, Preference&)> merge;
    // For content as it is in the machine that the names are of. Empty if it is not set.
    std::function<std::string(const StateNames&, const Element&, const Content&)> text;
};

constexpr std::string_view triggerTitle = "the trigger";

// All but the name of a state or a declaration, which is a matter of renames.
std::span<const Property> propertiesOf(PartKind kind);

} // namespace stateyard::compare
