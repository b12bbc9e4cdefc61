// `stateyard layout`: gives every state a new place, and writes the machine out.
#pragma once

#include "app/cli/run_command.h"

namespace stateyard {

ExitStatus layoutCommand(const std::string& input, const std::string& output, const Console& console);

} // namespace stateyard
