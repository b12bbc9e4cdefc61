// The languages that a machine can become. Each is one printer, and one folder in support/.
#pragma once

#include "core/generate/printer.h"

namespace stateyard::generate {

std::string printCpp(const Input& input);
std::string printCSharp(const Input& input);
std::string printTypeScript(const Input& input);
// Of the module that printTypeScript gives.
std::string printTypeDeclarations(const Input& input);
// Adds a note for each name that Godot has taken, and for text that it cannot hold.
std::string printGDScript(const Input& input, std::vector<std::string>& losses);

} // namespace stateyard::generate
