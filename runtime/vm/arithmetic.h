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

// std::pow differs between C libraries. This squares for the exponent's whole bits and takes roots for the rest.
inline double power(double base, double exponent) {
    double whole = std::floor(std::abs(exponent));
    double fraction = std::abs(exponent) - whole;
    double result = 1;
    double square = base;
    while (whole > 0) {
        if (std::fmod(whole, 2) == 1)
            result *= square;
        square *= square;
        whole = std::floor(whole / 2);
    }
    double root = base;
    while (fraction > 0) {
        root = std::sqrt(root);
        fraction *= 2;
        if (fraction >= 1) {
            result *= root;
            fraction -= 1;
        }
    }
    return exponent < 0 ? 1 / result : result;
}

// Empty if it is no number, or does not fit in 64 bits.
inline std::optional<std::int64_t> toNanoseconds(double seconds) {
    const double count = roundHalfUp(seconds * 1e9);
    if (!(std::abs(count) < 0x1p63))
        return std::nullopt;
    return static_cast<std::int64_t>(count);
}

} // namespace stateyard::vm
