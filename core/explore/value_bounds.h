// The limits of a number, or else of its type.
#pragma once

#include "runtime/vm/tables.h"

#include <algorithm>

namespace stateyard::explore {

inline double leastOf(const vm::Cell& cell) {
    return cell.type.kind == TypeKind::Int ? std::max(cell.min, -0x1p31) : cell.min;
}

inline double mostOf(const vm::Cell& cell) {
    return cell.type.kind == TypeKind::Int ? std::min(cell.max, 0x1p31 - 1) : cell.max;
}

inline bool hasMin(const vm::Cell& cell) {
    return cell.min > vm::Cell().min;
}

inline bool hasMax(const vm::Cell& cell) {
    return cell.max < vm::Cell().max;
}

} // namespace stateyard::explore
