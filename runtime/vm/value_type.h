// The type of a variable, a field or an expression.
#pragma once

#include "stateyard/value.h"

namespace stateyard {

struct ValueType {
    TypeKind kind = TypeKind::Int;
    std::uint32_t enumeration = 0; // which enum, when kind is Enum

    bool operator==(const ValueType&) const = default;
};

} // namespace stateyard
