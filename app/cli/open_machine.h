// How every command opens its FILE, which may be in any format that can be imported.
#pragma once

#include "core/compile/compiler.h"

#include <filesystem>

namespace stateyard::cli {

struct OpenedMachine {
    Machine machine;
    compile::Compilation compilation; // without a program if the file cannot be read, or the machine has errors
    std::string firstError{};
    FileLines lines{};
};

// Prints what the import remarks on, then the compiler's problems.
OpenedMachine openToRun(const std::filesystem::path& path, std::ostream& errors);

} // namespace stateyard::cli
