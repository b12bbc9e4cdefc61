// Reads a number the same way in every locale.
#pragma once

#include <optional>
#include <string_view>

namespace stateyard::inline support {

// A finite one, with nothing but blanks around it.
std::optional<double> numberIn(std::string_view text);

} // namespace stateyard::inline support
