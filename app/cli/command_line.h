// The `stateyard` command's arguments.
#pragma once

#include "app/cli/run_command.h"

#include <span>

namespace stateyard::cli {

// `arguments` begins with the program's name.
ExitStatus runCommandLine(std::span<const char* const> arguments, const Console& console);

} // namespace stateyard::cli
