// `stateyard run`: plays a scenario on a machine and prints where the machine is after each step.
#pragma once

#include "app/console.h"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace stateyard::cli {

struct RunOptions {
    std::filesystem::path machine;
    std::optional<std::filesystem::path> scenario;
    std::optional<std::uint64_t> seed;
    bool json = false;
};

ExitStatus runCommand(const RunOptions& options, const Console& console);

} // namespace stateyard::cli
