// `stateyard test`: runs the scenarios beside each machine, and says what they cover.
#pragma once

#include "app/console.h"

#include <optional>
#include <string>
#include <vector>

namespace stateyard::cli {

struct TestOptions {
    std::vector<std::string> paths;
    std::optional<std::string> junit;
    double leastCoverage = 0;
    bool json = false;
};

ExitStatus testCommand(const TestOptions& options, const Console& console);

} // namespace stateyard::cli
