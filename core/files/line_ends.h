#pragma once

#include "core/support/text.h"

namespace stateyard::files {

// So that a small edit of a file with Windows line ends does not change every line.
inline std::string withLineEndsOf(std::string_view original, std::string text) {
    return original.find("\r\n") != std::string_view::npos ? replaceAll(std::move(text), "\n", "\r\n") : text;
}

} // namespace stateyard::files
