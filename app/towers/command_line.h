// The `tower-defense` command.
#pragma once

#include "app/console.h"

#include <span>

namespace stateyard::towers {

// `arguments` begins with the program's name.
ExitStatus runCommandLine(std::span<const char* const> arguments, const Console& console);

} // namespace stateyard::towers
