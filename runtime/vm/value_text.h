// Writes a value as text without allocating, the same in every locale.
#pragma once

#include "stateyard/value.h"

#include <array>
#include <charconv>
#include <cmath>

namespace stateyard::vm {

using NumberText = std::array<char, 48>;

inline std::string_view spell(Value value, NumberText& digits) {
    if (value.kind() == TypeKind::Bool)
        return value.asBool() ? "true" : "false";
    if (value.kind() == TypeKind::String || value.kind() == TypeKind::Enum)
        return value.asText();
    const double number = value.asFloat() == 0 ? 0.0 : value.asFloat();
    // JavaScript's thresholds, so that 100000 is not written 1e+05.
    const bool plain = number == 0 || (std::abs(number) >= 1e-6 && std::abs(number) < 1e21);
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       plain ? std::chars_format::fixed : std::chars_format::scientific);
    return {digits.data(), written.ptr};
}

} // namespace stateyard::vm
