// Arithmetic built only from operations that IEEE 754 defines exactly, so that every platform agrees bit for bit.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

namespace stateyard::vm {

// Halves go up. floor(x + 0.5) would be wrong just below a half.
inline double roundHalfUp(double number) {
    const double below = std::floor(number);
    return number - below >= 0.5 ? below + 1 : below;
}

// Empty if it is no number, or does not fit in 64 bits.
inline std::optional<std::int64_t> toNanoseconds(double seconds) {
    const double count = seconds * 1e9;
    if (!(std::abs(count) < 0x1p63))
        return std::nullopt;
    // As roundHalfUp, but floor is slow without SSE 4.1.
    const auto whole = static_cast<std::int64_t>(count);
    const double fraction = count - static_cast<double>(whole);
    return whole + int{fraction >= 0.5} - int{fraction < -0.5};
}

inline double toSeconds(std::int64_t nanoseconds) {
    return static_cast<double>(nanoseconds) / 1e9;
}

} // namespace stateyard::vm
