// The languages that a machine can become. Each is one printer, and one file in support/.
#pragma once

#include "core/generate/printer.h"

namespace stateyard::generate {

std::string printCpp(const Input& input);
std::string printCSharp(const Input& input);

// The text of a file in support/, which the build embeds.
std::string_view supportFile(std::string_view name);

} // namespace stateyard::generate
