// Some processors, in virtual machines above all, let no read pass a write whose place is not known yet. A loop that
// reads a place and then writes there would wait in every turn.
#pragma once

#include "runtime/vm/inlining.h"

#include <cstddef>

namespace stateyard::vm {

// Calls `write(position, read(position))` for each position below `count`, but reads for four before it writes for any.
template <typename Read, typename Write>
STATEYARD_ALWAYS_INLINE inline void readAheadThenWrite(std::size_t count, Read read, Write write) {
    std::size_t position = 0;
    for (; position + 4 <= count; position += 4) {
        const auto first = read(position);
        const auto second = read(position + 1);
        const auto third = read(position + 2);
        const auto fourth = read(position + 3);
        write(position, first);
        write(position + 1, second);
        write(position + 2, third);
        write(position + 3, fourth);
    }
    for (; position < count; ++position)
        write(position, read(position));
}

} // namespace stateyard::vm
