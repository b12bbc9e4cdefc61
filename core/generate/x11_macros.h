// X11's headers make macros of everyday words, such as None and Success, which a state or a value can be called too.
#pragma once

#include <string>

namespace stateyard::generate {

// The C++ code, between lines that set aside those macros that it has as names.
std::string withoutX11Macros(const std::string& code);

} // namespace stateyard::generate
