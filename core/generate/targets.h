// The languages that a machine can become. Each is one printer, and one folder in support/.
#pragma once

#include "core/generate/printer.h"

namespace stateyard::generate {

std::string printCpp(const Input& input);
std::string printCSharp(const Input& input);

} // namespace stateyard::generate
