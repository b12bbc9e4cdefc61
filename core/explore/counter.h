// A variable that only rises, or only falls, or is set anew. Beyond the constants that it is compared with, all its
// values behave alike, so a search can hold it there.
#pragma once

#include "runtime/vm/storage.h"

namespace stateyard::explore {

struct Counter {
    std::uint32_t variable = 0;
    double last = 0; // the value that stands for all beyond it
    bool rises = true;
};

inline void saturate(const vm::Tables& tables, std::span<const Counter> counters, vm::Word* words) {
    for (const auto& [variable, last, rises] : counters) {
        const vm::Cell& cell = tables.variables[variable];
        const bool isWhole = cell.type.kind == TypeKind::Int;
        const double value =
            isWhole ? static_cast<std::int32_t>(words[cell.offset]) : vm::loadWide<double>(words + cell.offset);
        if (rises ? value <= last : value >= last)
            continue;
        if (isWhole)
            words[cell.offset] = static_cast<vm::Word>(static_cast<std::int32_t>(last));
        else
            vm::storeWide(words + cell.offset, last);
    }
}

} // namespace stateyard::explore
