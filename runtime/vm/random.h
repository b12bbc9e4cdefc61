// PCG32 (XSH RR 64/32, by Melissa O'Neill) on stream 54, with its state kept in an instance.
#pragma once

#include "runtime/vm/storage.h"

#include <bit>

namespace stateyard::vm {

class Random {
public:
    explicit Random(Word* state) : state_(state) {}

    void seed(std::uint64_t seed) { storeWide(state_, (increment + seed) * multiplier + increment); }

    std::uint32_t next() {
        const auto old = loadWide<std::uint64_t>(state_);
        storeWide(state_, old * multiplier + increment);
        return std::rotr(static_cast<std::uint32_t>(((old >> 18U) ^ old) >> 27U), static_cast<int>(old >> 59U));
    }

    double fraction() { return next() * 0x1p-32; }

    std::int32_t between(std::int32_t low, std::int32_t high) {
        const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        // Without these lowest draws, every choice is equally likely.
        const std::uint64_t surplus = (std::uint64_t{1} << 32U) % choices;
        std::uint64_t draw = next();
        while (draw < surplus)
            draw = next();
        return static_cast<std::int32_t>(low + static_cast<std::int64_t>(draw % choices));
    }

private:
    static constexpr std::uint64_t multiplier = 6364136223846793005ULL;
    static constexpr std::uint64_t increment = 54 * 2 + 1;

    Word* state_;
};

} // namespace stateyard::vm
