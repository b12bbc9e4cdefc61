// Finds the functions and variables that JavaScript defines, without reading their code.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace stateyard::exchange::scxml {

struct Definition {
    std::string name;
    std::optional<std::vector<std::string>> parameters{}; // only a function has them
    std::string code{};                                   // its body, or its value
    bool isConstant = false;
};

// Nothing unless the code is `function (a, b) { ... }`, with or without brackets around it.
std::optional<Definition> functionIn(std::string_view code);
// Nothing if the script does anything besides `function f() { ... }` and `var x = ...`.
std::optional<std::vector<Definition>> definitionsIn(std::string_view code);

} // namespace stateyard::exchange::scxml
