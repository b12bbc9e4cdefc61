// Runs a command, by default `stateyard`, in-process.
#pragma once

#include "app/cli/command_line.h"

#include <sstream>
#include <vector>

namespace stateyard::test {

struct Printed {
    int status = 0;
    std::string out;
    std::string errors;
};

inline Printed invoke(std::vector<const char*> arguments, const std::string& input = "",
                      decltype(&cli::runCommandLine) command = cli::runCommandLine) {
    arguments.insert(arguments.begin(), "stateyard");
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream errors;
    const int status = command(arguments, {in, out, errors});
    return {status, out.str(), errors.str()};
}

} // namespace stateyard::test
