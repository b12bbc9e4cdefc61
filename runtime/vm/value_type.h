// The type of a variable, a field or an expression.
#pragma once

#include "stateyard/value.h"

namespace stateyard {

// A set is kept as a table of bools. Both have an item for each value of an enum.
enum class Collection : std::uint8_t { None, Set, Table, List };

// Of a collection, the type of each item.
struct ValueType {
    TypeKind kind = TypeKind::Int;
    std::uint32_t enumeration = 0; // which enum, when kind is Enum

    bool operator==(const ValueType&) const = default;
};

} // namespace stateyard
