#include "core/support/number_text.h"

#include "core/support/text.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace stateyard::inline support {

std::optional<double> numberIn(std::string_view text) {
    text = trimmed(text);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && std::isfinite(number) ? std::optional(number)
                                                                                             : std::nullopt;
}

} // namespace stateyard::inline support
